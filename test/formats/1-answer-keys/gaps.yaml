format: "invigil/gaps@1"
gaps:
  - id: unexplained
    reason: Not yet explained.
    cases:
      - talk
pins:
  - { id: talk, case: a7c78cefd8249de9, failure: "turn 1: value null; answers: value \"hello\", value null, refusal No with value {\"at\":2}, value \"last\"" }
