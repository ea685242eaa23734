# yaml-language-server: $schema=../../schemas/gaps.schema.json
format: invigil/gaps@1
gaps:
  - id: only-from-to
    reason: It answers 416 to a range that has no start, or another unit.
    cases: [range/suffix, range/unknown-unit]
  - id: no-length-in-416
    reason: Its 416 has no Content-Range.
    cases: [range/start-past-the-file]
  - id: range-first
    reason: It serves a range before it looks at any condition.
    cases: [if-none-match/before-range, if-range/other]
  - id: one-tag
    reason: It compares If-None-Match with its tag as a whole, so a list or * never matches.
    cases: [if-none-match/in-a-list, if-none-match/any]
  - id: no-if-match
    reason: It ignores If-Match.
    cases: [if-match/other]
