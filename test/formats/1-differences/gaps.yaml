format: invigil/gaps@1
gaps:
  - id: unlucky
    reason: One number has no sign.
    cases: [unlucky]
  - id: negative
    reason: The sign of a negative number is text, and the number is always small.
    inputs: { $max: -1 }
    differences:
      - { at: /sign, gives: text, others: number }
      - { at: /*, gives: true, others: false }
pins:
  - { id: unlucky, case: "88043e65f1a0962f", failure: "part {\"sign\":0}" }
