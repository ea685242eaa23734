format: invigil/gaps@1
gaps:
  - id: later
    reason: Not implemented yet.
    cases: [long, refused, talk]
pins:
  - { id: long, case: "44f284a44ae5682e", failure: "value sha256:2aa0cc69eac18c79" }
  - { id: refused, case: c974bf4018d13e59, failure: refusal NotImplemented }
  - { id: talk, case: "956d3952fa1b0dcc", failure: "turn 1: value 1; turn 3: refusal NotImplemented" }
