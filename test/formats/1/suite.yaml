format: invigil/suite@1
name: stored
description: Every key of the format.
kind: echo
compare: { numbers: typed, tolerance: 0.5, unordered: [/set], ignore: [/*/at] }
stdout: json
resources: data
optIn: [slow]
inputSchemas: { echo: true }
cases:
  - { id: value, description: Exact., input: [1.0, 9007199254740993], expect: { value: [1.0, 9007199254740993] } }
  - { id: bytes, inputBase64: /w==, now: 2025-01-01T00:00:00Z, expect: { valueBase64: /w== } }
  - { id: refused, kind: refuse, expect: { error: Empty } }
  - { id: includes, input: { a: 1, b: 2 }, compare: { numbers: value }, expect: { includes: { a: 1.0 } } }
  - { id: schema, input: a, expect: { schema: { type: string } } }
  - { id: same, input: a, expect: { sameAs: schema } }
  - { id: differs, input: b, expect: { differsFrom: schema } }
  - { id: any, input: 1, expect: { anyOf: [{ error: true }, { any: true }] } }
  - id: fixture
    source:
      {
        path: data/records.json,
        pointer: /0,
        mutations: [{ path: /in, replacement: 2 }, { path: /name, remove: true }],
      }
    expect: { value: { in: 2 } }
  - { id: talk, input: 0, turns: [{ input: 1, expect: { value: 1 } }, { input: 2, expect: { value: 9 } }] }
  - { id: wrong/gap, input: { a: 1 }, expect: { value: { a: 5 } } }
  - { id: wrong/fault, kind: unknown, expect: { any: true } }
  - { id: stale, input: 1, expect: { value: 1 } }
  - { id: unclaimed, requires: [other], expect: { any: true } }
  - { id: disabled, disabled: Not settled. }
  - { id: slow, tags: [slow], expect: { any: true } }
import:
  - files: data/*.json
    each: /{test}
    id: ${file.stem}/${test.name}
    input: ${test.in}
    expect: { value: "${test.in}" }
