# What the finished port leaves as it is: Python's integers have no limit, and JavaScript's are exact only up to 2^53.
format: invigil/gaps@1
gaps:
  - id: huge-ordinals
    reason: An integer is exact only up to 2^53 here.
    inputs: { number: { $not: { $min: -9007199254740991, $max: 9007199254740991 } } }
  - id: huge-shares
    reason: A hundred times the part is exact only up to 2^53 here.
    inputs: { part: { $not: { $min: -90071992547409, $max: 90071992547409 } } }
