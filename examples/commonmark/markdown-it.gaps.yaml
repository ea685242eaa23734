# yaml-language-server: $schema=../../schemas/gaps.schema.json
# The example compares HTML byte for byte.
format: invigil/gaps@1
gaps:
  - id: line-breaks
    reason: "It breaks lines between block tags in other places than the spec does."
    cases:
      - link-reference-definitions/91b496
      - block-quotes/60394c
      - block-quotes/40129d
