# yaml-language-server: $schema=../../schemas/gaps.schema.json
format: invigil/gaps@1
gaps:
  - id: loose-ranges
    reason: It reads an end of 0 as no end, and a start that is missing or no number as 0.
    cases: [range/first-byte, range/suffix, range/unknown-unit]
  - id: bare-304
    reason: Its 304 has no ETag.
    cases: [if-none-match/keeps-the-tag]
  - id: one-tag
    reason: It compares If-None-Match with its tag as a whole, so a list or * never matches.
    cases: [if-none-match/in-a-list, if-none-match/any]
  - id: other-conditions
    reason: It ignores every condition but If-None-Match.
    cases: [if-modified-since/same, if-match/other, if-range/other]
