format: invigil/gaps@1
gaps:
  - id: commas
    reason: A comma becomes a semicolon.
    cases: [list]
  - id: tabs
    reason: A tab is dropped.
    kind: echo
    inputs: { $regex: '\t' }
  - id: line-ends
    reason: A line end makes it throw.
    fails: [fault]
    inputs:
      $contains: "\n"
