format: invigil/suite@1
name: gaps
kind: echo
cases:
  - { id: fine, input: fine, expect: { value: fine } }
  - { id: racy, input: racy, expect: { value: racy } }
  - { id: short, input: 1, expect: { value: 2 } }
  - { id: long, input: "a wrong value that is too long for a pin to spell out", expect: { value: "" } }
  - { id: refused, input: refuse, expect: { value: 1 } }
  - id: talk
    input: 0
    turns:
      - { input: 1, expect: { value: 0 } }
      - { input: 2, expect: { value: 2 } }
      - { input: refuse, expect: { value: 3 } }
