format: invigil/suite@1
name: signs
kind: sign
inputSchemas: { sign: { type: integer, minimum: -300, maximum: 300 } }
cases:
  - { id: fifty, input: 50, expect: { includes: { sign: 1 } } }
  - { id: unlucky, input: 277, expect: { includes: { sign: 1 } } }
