format: invigil/gaps@1
gaps:
  - id: later
    reason: Not implemented yet.
    cases: [long, refused, talk]
