format: invigil/suite@1
name: sizes
capturedCalls: true
cases:
  - { id: size/ab, kind: size, input: { text: ab }, expect: { value: 2 } }
