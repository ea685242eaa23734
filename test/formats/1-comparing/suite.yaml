format: invigil/suite@1
name: comparing
kind: echo
compare:
  normalize: [line-ends, trim, { at: /hex, with: lower-case }, { at: /stdout, with: json-stream }]
cases:
  - { id: text, input: "a\r\nb\r\n", expect: { value: "a\nb" } }
  - { id: parsed, input: { hex: FF, stdout: "1 3" }, expect: { value: { hex: ff, stdout: "1\n2" } } }
  - { id: pattern, input: { hex: FE }, expect: { matches: { hex: FF } } }
  - { id: html, input: "<hr>", expect: { value: "<hr />\n" }, compare: { normalize: [html] } }
  - { id: module, input: [2, 1], expect: { value: [1, 2] }, compare: { normalize: [./sort.js] } }
  - { id: relative, input: 1001, expect: { value: 1000 }, compare: { relativeTolerance: 1e-3 } }
  - { id: zero, input: -0.0, expect: { value: 0 }, compare: { signedZero: true } }
  - { id: order, input: { b: 1, a: 1 }, expect: { value: { a: 1, b: 1 } }, compare: { memberOrder: true } }
