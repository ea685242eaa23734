# Sound flows, each with a defect put in. `invigil record` wrote the oracles, from flowspec2 1.0.0.
format: invigil/suite@1
name: flowspec2-diagnostics
kind: flow
compare:
  ignore: [/check/diagnostics/*/message, /check/diagnostics/*/related_locations, /check/diagnostics/*/suggested_fix]
cases:
  # The document's schema
  - id: wrong-format
    source:
      path: flows/allotment.json
      mutations: [{ path: /schema, replacement: flowspec/3 }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_CONST, path: "/schema", severity: error }]
          valid: false
  - id: unknown-member
    source:
      path: flows/allotment.json
      mutations: [{ path: /colour, replacement: green }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_ADDITIONALPROPERTIES, path: "", severity: error }]
          valid: false
  - id: accented-name
    source:
      path: flows/allotment.json
      mutations: [{ path: /flow, replacement: "horta_comunitária" }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_PATTERN, path: "/flow", severity: error }]
          valid: false
  - id: route-without-description
    source:
      path: flows/allotment.json
      mutations: [{ path: /route, replacement: {} }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_REQUIRED, path: "/route/description", severity: error }]
          valid: false
  - id: empty-description
    source:
      path: flows/allotment.json
      mutations: [{ path: /route/description, replacement: "" }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_MINLENGTH, path: "/route/description", severity: error }]
          valid: false
  - id: path-not-a-list
    source:
      path: flows/allotment.json
      mutations: [{ path: /path, replacement: ask_mail }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_TYPE, path: "/path", severity: error }]
          valid: false
  - id: empty-path
    source:
      path: flows/allotment.json
      mutations: [{ path: /path, replacement: [] }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_MINITEMS, path: "/path", severity: error }]
          valid: false
  - id: no-domains
    source:
      path: flows/allotment.json
      mutations: [{ path: /domains, replacement: {} }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_MINPROPERTIES, path: "/domains", severity: error }]
          valid: false
  - id: no-attempts
    source:
      path: flows/allotment.json
      mutations: [{ path: /config/max_attempts, replacement: 0 }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_MINIMUM, path: "/config/max_attempts", severity: error }]
          valid: false
  - id: unknown-partition
    source:
      path: flows/allotment.json
      mutations: [{ path: /slots/mail/persist, replacement: disk }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_ENUM, path: "/slots/mail/persist", severity: error }]
          valid: false
  - id: step-of-no-kind
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/0, replacement: { wait: 5 } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_ONEOF, path: "/path/0", severity: error }]
          valid: false
  - id: default-never-used
    source:
      path: flows/allotment.json
      mutations: [{ path: /slots/gardener/default, replacement: Ana }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_NOT, path: "/slots/gardener", severity: error }]
          valid: false
  - id: requirement-twice
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /slots/wheel/requires/-, replacement: part }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_UNIQUEITEMS, path: "/slots/wheel/requires", severity: error }]
          valid: false
  - id: no-time-to-answer
    source:
      path: flows/lost-property.json
      mutations: [{ path: /auto_flow/recovery/timeout_seconds, replacement: 0 }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SCHEMA_EXCLUSIVEMINIMUM, path: "/auto_flow/recovery/timeout_seconds", severity: error }
          valid: false
  - id: two-operators
    source:
      path: flows/lost-property.json
      mutations: [{ path: /auto_flow/send_when/is_present, replacement: slots.line }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SCHEMA_MAXPROPERTIES, path: "/auto_flow/send_when", severity: error }]
          valid: false
  - id: three-operands
    source:
      path: flows/lost-property.json
      mutations: [{ path: /auto_flow/send_when, replacement: { in: [slots.item, [Bag], Keys] } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SCHEMA_ITEMS, path: "/auto_flow/send_when/in", severity: error }
            - { code: FLOWSPEC_SCHEMA_MAXITEMS, path: "/auto_flow/send_when/in", severity: error }
          valid: false
  - id: seconds-without-timeout
    source:
      path: flows/allotment.json
      mutations:
        - {
            path: /capabilities,
            replacement: { await_external: { kind: cta_url, resume_on: token, timeout_seconds: 5 } },
          }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SCHEMA_DEPENDENTREQUIRED, path: "/capabilities/await_external", severity: error }
          valid: false
  - id: order-by-code-point
    source:
      path: flows/allotment.json
      mutations:
        - { path: "/slots/😀", replacement: 7 }
        - { path: "/slots/ｚ", replacement: 7 }
        - { path: /slots/10, replacement: 7 }
        - { path: /slots/9, replacement: 7 }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SCHEMA_PATTERN, path: "/slots", severity: error }
            - { code: FLOWSPEC_SCHEMA_PATTERN, path: "/slots", severity: error }
            - { code: FLOWSPEC_SCHEMA_PATTERN, path: "/slots", severity: error }
            - { code: FLOWSPEC_SCHEMA_PATTERN, path: "/slots", severity: error }
            - { code: FLOWSPEC_SCHEMA_TYPE, path: "/slots/10", severity: error }
            - { code: FLOWSPEC_SCHEMA_TYPE, path: "/slots/9", severity: error }
            - { code: FLOWSPEC_SCHEMA_TYPE, path: "/slots/ｚ", severity: error }
            - { code: FLOWSPEC_SCHEMA_TYPE, path: "/slots/😀", severity: error }
          valid: false

  # The path
  - id: step-id-twice
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/1/step, replacement: ask_gardener }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_DUPLICATE_STEP_ID, path: "/path/1", severity: error }]
          valid: false
  - id: terminal-undefined
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/-, replacement: { terminal: true } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_TERMINAL_DEFINITION_MISSING, path: "/path/5/terminal", severity: error }
          valid: false
  - id: terminal-unplaced
    source:
      path: flows/allotment.json
      mutations:
        - {
            path: /terminal,
            replacement:
              {
                step: file,
                tool: open_service_request,
                idempotent: false,
                outcomes: { success: {}, retryable: {}, fatal: {} },
              },
          }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_TERMINAL_MARKER_MISSING, path: "/terminal", severity: error }]
          valid: false
  - id: terminal-twice
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /path/-, replacement: { terminal: true } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_UNREACHABLE_PATH_AFTER_TERMINAL, path: "/path/5/terminal", severity: error }
            - { code: FLOWSPEC_SEMANTIC_DUPLICATE_STEP_ID, path: "/path/6", severity: error }
            - { code: FLOWSPEC_SEMANTIC_DUPLICATE_TERMINAL_MARKER, path: "/path/6/terminal", severity: error }
          valid: false
  - id: subflow-declared-twice
    source:
      path: flows/street-tree.json
      mutations: [{ path: /uses/-, replacement: { ref: address@1 } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_PROFILE_SUBFLOW_SLOT_COLLISION, path: "/uses/2/ref", severity: error }
            - { code: FLOWSPEC_PROFILE_SUBFLOW_STATE_COLLISION, path: "/uses/2/ref", severity: error }
            - { code: FLOWSPEC_PROFILE_SUBFLOW_STATE_COLLISION, path: "/uses/2/ref", severity: error }
            - { code: FLOWSPEC_PROFILE_SUBFLOW_STATE_COLLISION, path: "/uses/2/ref", severity: error }
            - { code: FLOWSPEC_PROFILE_SUBFLOW_STATE_COLLISION, path: "/uses/2/ref", severity: error }
            - { code: FLOWSPEC_PROFILE_SUBFLOW_STATE_COLLISION, path: "/uses/2/ref", severity: error }
            - { code: FLOWSPEC_PROFILE_SUBFLOW_STATE_COLLISION, path: "/uses/2/ref", severity: error }
            - { code: FLOWSPEC_SEMANTIC_DUPLICATE_USE_DECLARATION, path: "/uses/2/ref", severity: error }
          valid: false
  - id: subflow-unplaced
    source:
      path: flows/allotment.json
      mutations: [{ path: /uses, replacement: [{ ref: address@1 }] }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_ORPHAN_USE_DECLARATION, path: "/uses/0/ref", severity: error }]
          valid: false
  - id: subflow-undeclared
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/-, replacement: { use: address@1 } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_USE_DECLARATION_MISSING, path: "/path/5/use", severity: error }]
          valid: false
  - id: subflow-placed-twice
    source:
      path: flows/street-tree.json
      mutations: [{ path: /path/-, replacement: { use: address@1 } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_DUPLICATE_USE_ANCHOR, path: "/path/3/use", severity: error }]
          valid: false
  - id: wait-undefined
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/-, replacement: { step: pay, await_external: true } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_AWAIT_DEFINITION_MISSING, path: "/path/5/await_external", severity: error }
          valid: false
  - id: wait-twice
    source:
      path: flows/ferry-pass.json
      mutations: [{ path: /path/-, replacement: { step: pay_again, await_external: true } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_DUPLICATE_AWAIT_MARKER, path: "/path/2/await_external", severity: error }
          valid: false

  # Domains
  - id: range-upside-down
    source:
      path: flows/lost-property.json
      mutations: [{ path: /domains/Line/minimum, replacement: 28.5 }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_INVALID_NUMERIC_RANGE, path: "/domains/Line/minimum", severity: error }
          valid: false
  - id: blank-value
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /domains/Wheel/values/-, replacement: " " }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_EMPTY_NORMALIZED_VALUE, path: "/domains/Wheel/values/2", severity: error }
          valid: false
  - id: values-alike-without-accents
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /domains/Part/values/-, replacement: derailleur }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_AMBIGUOUS_NORMALIZED_VALUE, path: "/domains/Part/values/3", severity: error }
          valid: false
  - id: value-is-another-position
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /domains/Part/values/-, replacement: "1" }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_NUMBER_INPUT_COLLISION
              path: "/domains/Part/normalize/number_words"
              severity: error
          valid: false
  - id: blank-synonym
    source:
      path: flows/bike-repair.json
      mutations: [{ path: "/domains/Part/normalize/synonyms/ ", replacement: Tyre }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_EMPTY_NORMALIZED_ALIAS
              path: "/domains/Part/normalize/synonyms/ "
              severity: error
          valid: false
  - id: synonym-is-another-value
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /domains/Part/normalize/synonyms/BRAKES, replacement: Tyre }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_AMBIGUOUS_NORMALIZED_ALIAS
              path: "/domains/Part/normalize/synonyms/BRAKES"
              severity: error
          valid: false
  - id: no-means-yes
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /domains/Agreed/normalize/synonyms/no, replacement: true }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_ALIAS_CONFLICTS_WITH_BOOLEAN_NORMALIZATION
              path: "/domains/Agreed/normalize/synonyms/no"
              severity: error
          valid: false
  - id: row-of-no-value
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /domains/Part/rows/-, replacement: { value: Bell } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_ROW_VALUE_OUTSIDE_DOMAIN, path: "/domains/Part/rows/1/value", severity: error }
          valid: false
  - id: row-twice
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /domains/Part/rows/-, replacement: { value: Tyre } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_DUPLICATE_DOMAIN_ROW, path: "/domains/Part/rows/1/value", severity: error }
          valid: false
  - id: synonym-of-no-value
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /domains/Part/normalize/synonyms/sino~1campainha, replacement: Bell }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_SYNONYM_TARGET_OUTSIDE_DOMAIN
              path: "/domains/Part/normalize/synonyms/sino~1campainha"
              severity: error
          valid: false

  # Slots
  - id: unknown-domain
    source:
      path: flows/allotment.json
      mutations: [{ path: /slots/mail/domain, replacement: Post }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_UNKNOWN_DOMAIN, path: "/slots/mail/domain", severity: error }]
          valid: false
  - id: required-never-asked
    source:
      path: flows/allotment.json
      mutations: [{ path: /slots/compost, replacement: { domain: Flag, required: true } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_REQUIRED_SLOT_WITHOUT_PRODUCER, path: "/slots/compost", severity: error }
          valid: false
  - id: requires-itself
    source:
      path: flows/allotment.json
      mutations: [{ path: /slots/mail/requires, replacement: [mail] }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_SLOT_DEPENDENCY_CYCLE, path: "/slots/mail/requires", severity: error }
            - { code: FLOWSPEC_SEMANTIC_REQUIREMENT_ORDER, path: "/slots/mail/requires/0", severity: error }
            - { code: FLOWSPEC_SEMANTIC_SELF_DEPENDENCY, path: "/slots/mail/requires/0", severity: error }
          valid: false
  - id: requires-a-stranger
    source:
      path: flows/allotment.json
      mutations: [{ path: /slots/mail/requires, replacement: [postcode] }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_UNKNOWN_REQUIRED_SLOT, path: "/slots/mail/requires/0", severity: error }
          valid: false
  - id: requires-a-later-slot
    source:
      path: flows/allotment.json
      mutations: [{ path: /slots/mail/requires, replacement: [shed] }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_REQUIREMENT_ORDER, path: "/slots/mail/requires/0", severity: error }]
          valid: false
  - id: require-each-other
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /slots/part/requires, replacement: [wheel] }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_SLOT_DEPENDENCY_CYCLE, path: "/slots/part/requires", severity: error }
            - { code: FLOWSPEC_SEMANTIC_REQUIREMENT_ORDER, path: "/slots/part/requires/0", severity: error }
          valid: false

  # Derived values
  - id: derived-twice
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /derive/-, replacement: { writes: bench, from: [part], lookup: {}, default: full } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_DUPLICATE_DERIVE_TARGET, path: "/derive/1/writes", severity: error }]
          valid: false
  - id: derive-over-an-answer
    source:
      path: flows/bike-repair.json
      mutations:
        - { path: /derive/-, replacement: { writes: note, from: [part], lookup: {}, after: ask_part, default: none } }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_DERIVE_OVERWRITES_DECLARED_SLOT, path: "/derive/1/writes", severity: error }
          valid: false
  - id: derive-over-a-subflow
    source:
      path: flows/street-tree.json
      mutations:
        - { path: /derive, replacement: [{ writes: email, from: [species], lookup: {}, after: ask_species }] }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_PROFILE_SUBFLOW_STATE_COLLISION, path: "/derive/0/writes", severity: error }
            - { code: FLOWSPEC_SEMANTIC_DERIVE_OVERWRITES_PROFILE_SLOT, path: "/derive/0/writes", severity: error }
          valid: false
  - id: derive-unplaced
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /derive/-, replacement: { writes: price, from: [part], lookup: {} } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_UNPLACED_DERIVE, path: "/derive/1", severity: error }]
          valid: false
  - id: derive-from-a-stranger
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /derive/-, replacement: { writes: price, from: [colour], lookup: {}, after: ask_part } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_UNKNOWN_DERIVE_SOURCE, path: "/derive/1/from/0", severity: error }]
          valid: false
  - id: derive-from-free-text
    source:
      path: flows/bike-repair.json
      mutations:
        - { path: /derive/-, replacement: { writes: price, from: [part, note], lookup: {}, after: ask_note } }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_NON_INJECTIVE_DERIVE_KEY, path: "/derive/1/from/1", severity: error }]
          valid: false
  - id: derive-after-a-stranger
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /derive/-, replacement: { writes: price, from: [part], lookup: {}, after: ask_colour } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_DERIVE_ANCHOR_ORDER, path: "/derive/1/after", severity: error }
            - { code: FLOWSPEC_SEMANTIC_UNKNOWN_DERIVE_ANCHOR, path: "/derive/1/after", severity: error }
          valid: false
  - id: derive-too-early
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /derive/-, replacement: { writes: price, from: [note], lookup: {}, after: ask_part } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_DERIVE_EXECUTION_ORDER, path: "/derive/1/from/0", severity: error }]
          valid: false
  - id: derive-in-a-circle
    source:
      path: flows/allotment.json
      mutations:
        - {
            path: /derive,
            replacement:
              [
                { writes: hen, from: [egg], lookup: {}, after: ask_mail },
                { writes: egg, from: [hen], lookup: {}, after: ask_mail },
              ],
          }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_DERIVE_EXECUTION_ORDER, path: "/derive/0/from/0", severity: error }
            - { code: FLOWSPEC_SEMANTIC_DERIVE_DEPENDENCY_CYCLE, path: "/derive/1/from", severity: error }
          valid: false
  - id: derive-step-undefined
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/-, replacement: { derive: rent } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_UNKNOWN_DERIVE_TARGET, path: "/path/5/derive", severity: error }]
          valid: false
  - id: default-from-a-third-source
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /derive/0/default, replacement: "$from[2]" }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_INVALID_DERIVE_DEFAULT_REFERENCE, path: "/derive/0/default", severity: error }
          valid: false
  - id: default-of-another-domain
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /derive/0/default, replacement: "$from[0]" }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_DERIVE_DEFAULT_SOURCE_INCOMPATIBLE, path: "/derive/0/default", severity: error }
          valid: false
  - id: lookup-key-too-short
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /derive/0/lookup/Tyre, replacement: quick }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_DERIVE_LOOKUP_ARITY, path: "/derive/0/lookup/Tyre", severity: error }]
          valid: false
  - id: lookup-key-unreachable
    source:
      path: flows/bike-repair.json
      mutations: [{ path: "/derive/0/lookup/Tyre|Spare", replacement: quick }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_DERIVE_LOOKUP_VALUE_OUT_OF_DOMAIN
              path: "/derive/0/lookup/Tyre|Spare"
              severity: error
          valid: false
  - id: lookup-gives-a-stranger
    source:
      path: flows/bike-repair.json
      mutations: [{ path: "/derive/0/lookup/Tyre|Rear", replacement: slow }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_DERIVE_OUTPUT_OUT_OF_DOMAIN
              path: "/derive/0/lookup/Tyre|Rear"
              severity: error
          valid: false
  - id: lookup-with-holes
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /derive/0, replacement: { writes: bench, from: [part], lookup: {} } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_REQUIRED_DERIVE_NOT_TOTAL, path: "/derive/0", severity: error }]
          valid: false

  # Predicates
  - id: unknown-address-field
    source:
      path: flows/street-tree.json
      mutations: [{ path: /path/1/ask_when/eq/0, replacement: address.altitude }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_UNKNOWN_ADDRESS_REFERENCE, path: "/path/1/ask_when/eq/0", severity: error }
          valid: false
  - id: literal-outside-domain
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /path/1/ask_when/eq/1, replacement: Saddle }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_PREDICATE_LITERAL_OUT_OF_DOMAIN
              path: "/path/1/ask_when/eq/1"
              severity: error
          valid: false
  - id: number-against-name
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/4/skip_when/eq/1, replacement: slots.gardener }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_PREDICATE_REFERENCE_TYPE_MISMATCH
              path: "/path/4/skip_when/eq/1"
              severity: error
          valid: false
  - id: unknown-setting
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/4/skip_when, replacement: { is_present: config.season } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_UNKNOWN_CONFIG_REFERENCE
              path: "/path/4/skip_when/is_present"
              severity: error
          valid: false
  - id: address-without-subflow
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/4/skip_when, replacement: { is_present: address.street } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_ADDRESS_REFERENCE_WITHOUT_SUBFLOW
              path: "/path/4/skip_when/is_present"
              severity: error
          valid: false
  - id: wrong-partition
    source:
      path: flows/allotment.json
      mutations: [{ path: /slots/seeds/persist, replacement: internal }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_WRONG_PREDICATE_PARTITION, path: "/path/4/skip_when/eq/0", severity: error }
          valid: false
  - id: unknown-slot-in-predicate
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/4/skip_when/eq/0, replacement: slots.bulbs }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_UNKNOWN_PREDICATE_SLOT, path: "/path/4/skip_when/eq/0", severity: error }
          valid: false

  # Entry arguments, and who writes what
  - id: entry-schema-invalid
    source:
      path: flows/allotment.json
      mutations: [{ path: /route/entry_args_schema, replacement: { type: plot } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_INVALID_ENTRY_SCHEMA, path: "/route/entry_args_schema", severity: error }
          valid: false
  - id: entry-schema-of-a-list
    source:
      path: flows/allotment.json
      mutations: [{ path: /route/entry_args_schema, replacement: { type: array, additionalProperties: false } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_ENTRY_SCHEMA_NOT_OBJECT
              path: "/route/entry_args_schema/type"
              severity: error
          valid: false
  - id: entry-schema-open
    source:
      path: flows/allotment.json
      mutations: [{ path: /route/entry_args_schema, replacement: { type: object } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_ENTRY_SCHEMA_OPEN
              path: "/route/entry_args_schema/additionalProperties"
              severity: error
          valid: false
  - id: entry-argument-unknown
    source:
      path: flows/allotment.json
      mutations:
        - {
            path: /route/entry_args_schema,
            replacement: { type: object, additionalProperties: false, properties: { "año": {} } },
          }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_UNKNOWN_ENTRY_SLOT
              path: "/route/entry_args_schema/properties/año"
              severity: error
          valid: false
  - id: entry-over-an-answer
    source:
      path: flows/street-tree.json
      mutations: [{ path: /entry/writes, replacement: species }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_ENTRY_WRITE_COLLISION, path: "/entry/writes", severity: error }]
          valid: false
  - id: slot-named-service
    source:
      path: flows/allotment.json
      mutations:
        - { path: /service, replacement: { id: plots } }
        - { path: /slots/service, replacement: { domain: Flag } }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_SERVICE_STATE_COLLISION, path: "/service", severity: error }]
          valid: false
  - id: terminal-writes-twice
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /terminal/outcomes/success/set, replacement: { booking: none } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_DUPLICATE_TERMINAL_WRITE
              path: "/terminal/outcomes/success/set/booking"
              severity: error
          valid: false
  - id: terminal-over-a-derived-slot
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /terminal/outputs/bench, replacement: result.message }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_DERIVE_WRITE_COLLISION, path: "/derive/0/writes", severity: error }
            - { code: FLOWSPEC_SEMANTIC_TERMINAL_SLOT_COLLISION, path: "/terminal/outputs/bench", severity: error }
          valid: false
  - id: terminal-over-a-wait
    source:
      path: flows/ferry-pass.json
      mutations:
        - { path: /path/-, replacement: { terminal: true } }
        - {
            path: /terminal,
            replacement:
              {
                step: file,
                tool: open_service_request,
                idempotent: false,
                outcomes: { success: {}, retryable: {}, fatal: {} },
              },
          }
        - { path: /terminal/outputs, replacement: { paid_with: result.message } }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_PHASE_WRITE_COLLISION, path: "/terminal/outputs/paid_with", severity: error }
          valid: false

  # References
  - id: step-asks-a-stranger
    source:
      path: flows/allotment.json
      mutations: [{ path: /path/-, replacement: { slot: compost } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_UNKNOWN_NATIVE_PATH_SLOT, path: "/path/5/slot", severity: error }]
          valid: false
  - id: confirm-with-free-text
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /slots/agreed/domain, replacement: Note }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_CONFIRM_DOMAIN_NOT_BOOLEAN, path: "/confirm/slot", severity: error }
            - { code: FLOWSPEC_SEMANTIC_CONFIRM_DOMAIN_NOT_BOOLEAN, path: "/path/4/confirm", severity: error }
          valid: false
  - id: gate-on-a-stranger
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /overrides, replacement: { gates: { ask_colour: { is_present: slots.part } } } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_UNKNOWN_GATE_STEP, path: "/overrides/gates/ask_colour", severity: error }
          valid: false
  - id: gate-twice
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /overrides, replacement: { gates: { ask_wheel: { is_present: slots.part } } } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_DUPLICATE_GATE_SOURCE, path: "/overrides/gates/ask_wheel", severity: error }
          valid: false
  - id: gate-on-the-review
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /overrides, replacement: { gates: { review: { is_present: slots.part } } } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_GATE_UNSUPPORTED_FOR_CONFIRMATION_VARIANT
              path: "/overrides/gates/review"
              severity: error
          valid: false
  - id: review-step-unknown
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /confirm/step, replacement: summary }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_UNKNOWN_CONFIRM_STEP, path: "/confirm/step", severity: error }]
          valid: false
  - id: review-slot-unknown
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /confirm/slot, replacement: approved }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_CONFIRM_SLOT_MISMATCH, path: "/confirm/slot", severity: error }
            - { code: FLOWSPEC_SEMANTIC_UNKNOWN_CONFIRM_SLOT, path: "/confirm/slot", severity: error }
          valid: false
  - id: review-not-correctable
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /path/4, replacement: { step: review, confirm: agreed } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_SEMANTIC_CONFIRM_HUB_NOT_CORRECTABLE, path: "/confirm/step", severity: error }]
          valid: false
  - id: review-leads-nowhere
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /confirm/on_confirm, replacement: pay }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_UNKNOWN_CONFIRM_TARGET, path: "/confirm/on_confirm", severity: error }
          valid: false
  - id: review-leads-back
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /confirm/on_confirm, replacement: ask_part }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_CONFIRM_TARGET_NOT_FORWARD, path: "/confirm/on_confirm", severity: error }
          valid: false
  - id: correct-a-stranger
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /confirm/correctable/-, replacement: colour }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_UNKNOWN_CORRECTABLE_SLOT, path: "/confirm/correctable/3", severity: error }
          valid: false
  - id: correct-the-review
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /confirm/correctable/-, replacement: agreed }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_CORRECTABLE_SLOT_ORDER, path: "/confirm/correctable/3", severity: error }
          valid: false
  - id: terminal-input-unknown
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /terminal/input/0/slot, replacement: colour }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_UNKNOWN_TERMINAL_INPUT, path: "/terminal/input/0/slot", severity: error }
          valid: false
  - id: form-resumes-nowhere
    source:
      path: flows/lost-property.json
      mutations: [{ path: /auto_flow/resume_at, replacement: ask_colour }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_SEMANTIC_UNKNOWN_AUTO_FLOW_RESUME_STEP, path: "/auto_flow/resume_at", severity: error }
          valid: false
  - id: form-prefills-a-stranger
    source:
      path: flows/lost-property.json
      mutations: [{ path: /auto_flow/prefill_from, replacement: [colour] }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_NON_NATIVE_AUTO_FLOW_PREFILL_SLOT
              path: "/auto_flow/prefill_from/0"
              severity: error
          valid: false
  - id: form-fills-a-stranger
    source:
      path: flows/lost-property.json
      mutations: [{ path: /auto_flow/alias_map/shade, replacement: { colour: red } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_SEMANTIC_NON_NATIVE_AUTO_FLOW_DESTINATION
              path: "/auto_flow/alias_map/shade"
              severity: error
          valid: false

  # The reference profile, and the compiler
  - id: tool-unknown
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /terminal/tool, replacement: call_mechanic }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_PROFILE_TOOL_UNAVAILABLE, path: "/terminal/tool", severity: error }]
          valid: false
  - id: subflow-unknown
    source:
      path: flows/allotment.json
      mutations:
        - { path: /uses, replacement: [{ ref: soil_test@1 }] }
        - { path: /path/-, replacement: { use: soil_test@1 } }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_PROFILE_SUBFLOW_UNAVAILABLE, path: "/uses/0/ref", severity: error }]
          valid: false
  - id: subflow-misconfigured
    source:
      path: flows/street-tree.json
      mutations: [{ path: /uses/0/with/max_attempts, replacement: many }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_PROFILE_SUBFLOW_CONFIGURATION_INVALID
              path: "/uses/0/with/max_attempts"
              severity: error
          valid: false
  - id: slot-of-a-subflow
    source:
      path: flows/street-tree.json
      mutations: [{ path: /slots/email, replacement: { domain: Species } }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_PROFILE_SUBFLOW_SLOT_COLLISION, path: "/slots/email", severity: error }]
          valid: false
  - id: entry-over-a-subflow
    source:
      path: flows/street-tree.json
      mutations: [{ path: /entry/writes, replacement: address_confirmed }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_PROFILE_SUBFLOW_STATE_COLLISION, path: "/entry/writes", severity: error }]
          valid: false
  - id: enrichment-by-name
    source:
      path: flows/ferry-pass.json
      mutations: [{ path: /capabilities/await_external/on_resume/enrich, replacement: get_user_info }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - code: FLOWSPEC_PROFILE_LEGACY_AWAIT_CONTRACT_FORBIDDEN
              path: "/capabilities/await_external"
              severity: error
          valid: false
  - id: tool-parameter-unknown
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /terminal/input/0/param, replacement: colour }]
    expect:
      value:
        check:
          compilation: failed
          diagnostics: [{ code: FLOWSPEC_COMPILE_FAILED, path: "", severity: error }]
          valid: false
