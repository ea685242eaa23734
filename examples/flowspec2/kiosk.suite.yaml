# Flows that the profile in kiosk.py cannot serve. `invigil record` wrote the oracles, from flowspec2 1.0.0.
format: invigil/suite@1
name: flowspec2-kiosk
kind: flow
compare:
  ignore: [/check/diagnostics/*/message, /check/diagnostics/*/related_locations, /check/diagnostics/*/suggested_fix]
cases:
  - id: no-email-domain
    source: { path: flows/allotment.json }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_PROFILE_DOMAIN_UNSUPPORTED, path: "/domains/Mail/type", severity: error }]
          valid: false
  - id: no-forms
    source: { path: flows/lost-property.json }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics: [{ code: FLOWSPEC_PROFILE_CAPABILITY_UNAVAILABLE, path: "/auto_flow", severity: error }]
          valid: false
  - id: tools-missing-or-too-new
    source: { path: flows/street-tree.json }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_PROFILE_TOOL_UNAVAILABLE, path: "/entry/tool", severity: error }
            - { code: FLOWSPEC_PROFILE_SUBFLOW_TOOL_VERSION_MISMATCH, path: "/uses/0/ref", severity: error }
            - { code: FLOWSPEC_PROFILE_SUBFLOW_TOOL_UNAVAILABLE, path: "/uses/1/ref", severity: error }
            - { code: FLOWSPEC_PROFILE_SUBFLOW_TOOL_UNAVAILABLE, path: "/uses/1/ref", severity: error }
          valid: false
  - id: tool-without-contract
    source:
      path: flows/bike-repair.json
      mutations: [{ path: /terminal/tool, replacement: print_ticket }]
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_PROFILE_LEGACY_TOOL_CONTRACT_FORBIDDEN, path: "/terminal/tool", severity: error }
          valid: false
  - id: subflow-without-manifest
    source:
      path: flows/ferry-pass.json
      mutations:
        - { path: /uses, replacement: [{ ref: survey@1 }] }
        - { path: /path/-, replacement: { use: survey@1 } }
    expect:
      value:
        check:
          compilation: skipped
          diagnostics:
            - { code: FLOWSPEC_PROFILE_LEGACY_SUBFLOW_MANIFEST_FORBIDDEN, path: "/uses/0/ref", severity: error }
          valid: false
