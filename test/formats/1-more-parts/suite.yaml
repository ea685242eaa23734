format: invigil/suite@1
name: more-parts
kind: echo
cases:
  - id: zeros
    input: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    expect: { matches: { $each: 0 } }
