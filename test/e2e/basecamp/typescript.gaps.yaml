# yaml-language-server: $schema=../../../schemas/gaps.schema.json
format: invigil/gaps@1
gaps:
  - id: large-ids
    reason: Its ids are doubles, so one above 2^53 is rounded, in the request's path and in the result.
    cases: [integer-precision/large-integer-ids-preserved-without-precision-loss]
  - id: one-retry
    reason: It retries a request only once, and so gives up at the second 503.
    cases: [retry/get-operation-retries-on-503]
