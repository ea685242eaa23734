format: invigil/suite@1
name: levels
kind: echo
cases:
  - { id: right, input: 1, expect: { value: 1 } }
  - { id: recommended, level: should, input: 1, expect: { value: 2 } }
  - { id: optional, level: may, input: 1, expect: { value: 1 } }
  - { id: tolerated, input: refuse, expect: { value: 1 }, tolerate: { error: true } }
  - id: talk
    input: 0
    turns:
      - { input: 1, expect: { value: 2 }, tolerate: { value: 1 } }
