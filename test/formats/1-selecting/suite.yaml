format: invigil/suite@1
name: selecting
kind: echo
cases:
  - { id: kept, input: 1, expect: { value: 1 } }
  - { id: drafts/one, input: 2, expect: { value: 0 } }
  - { id: large, tags: [slow], input: 3, expect: { value: 0 } }
