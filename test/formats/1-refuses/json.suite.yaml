format: invigil/suite@1
name: json
kind: parse
stdout: json
cases:
  - { id: valid, input: "[1]", expect: { value: [1] } }
  - { id: invalid, input: "[1", expect: { error: SyntaxError } }
