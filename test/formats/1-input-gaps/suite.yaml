format: invigil/suite@1
name: echo
kind: echo
cases:
  - { id: words, input: two words, expect: { value: two words } }
  - { id: list, input: "a,b", expect: { value: "a,b" } }
