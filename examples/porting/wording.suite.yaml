# The cases are recorded into a copy of this file. The schemas say what the library's type hints do, so that compare
# makes up only calls that the port has to get right.
format: invigil/suite@1
name: wording
inputSchemas:
  ordinal:
    required: [number]
    properties:
      number: &whole { type: integer, minimum: -1000000000000, maximum: 1000000000000 }
    additionalProperties: false
  percent:
    required: [part, whole]
    properties: { part: *whole, whole: *whole }
    additionalProperties: false
  shorten:
    required: [text, width]
    properties: { text: { type: string }, width: *whole, marker: { type: string } }
    additionalProperties: false
