format: invigil/gaps@1
gaps:
  - id: unexplained
    reason: Not yet explained.
    cases:
      - link-reference-definitions/91b496
      - block-quotes/60394c
      - block-quotes/40129d
