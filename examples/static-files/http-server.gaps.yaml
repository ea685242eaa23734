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
pins:
  - {
      id: range/suffix,
      case: "696d43e81ee4d064",
      failure: '/status is 416, /headers/content-range is absent, /body is ""',
    }
  - { id: range/start-past-the-file, case: "2227094b168444af", failure: "/headers/content-range is absent" }
  - {
      id: range/unknown-unit,
      case: "380e4b13d96f6be0",
      failure: '/status is 416, /headers/content-length is "0", /body is ""',
    }
  - {
      id: if-none-match/in-a-list,
      case: "5fd77e87f25d4ac0",
      failure: 'turn 1: /status is 200, /body is "abcdefghijklmnopqrstuvwxyz"',
    }
  - { id: if-none-match/before-range, case: eda9d5b33b03bc6b, failure: 'turn 1: /status is 206, /body is "cde"' }
  - { id: if-none-match/any, case: eae22f6b9f8ac30c, failure: '/status is 200, /body is "abcdefghijklmnopqrstuvwxyz"' }
  - { id: if-match/other, case: a5717dbf6d85e4e8, failure: "/status is 200" }
  - {
      id: if-range/other,
      case: "1f768165b8ef2c95",
      failure: '/status is 206, /headers/content-length is "3", /body is "cde"',
    }
