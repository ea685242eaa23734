format: invigil/suite@1
name: joined-patterns
kind: echo
cases:
  - id: holds
    input: [a, b, c]
    expect: { matches: { $allOf: [{ $firstItems: [a, b] }, { $length: 3 }] } }
  - id: breaks
    input: [b]
    expect: { matches: { $allOf: [{ $firstItems: [a, b] }, { $each: { $type: string } }] } }
