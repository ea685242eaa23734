format: invigil/suite@1
name: traces
kind: k
cases:
  - { id: good, input: "", expect: { value: "" } }
  - { id: x, input: bad, expect: { error: true } }
  - { id: y, input: bad, expect: { error: true } }
  - { id: z, input: bad, expect: { error: true } }
