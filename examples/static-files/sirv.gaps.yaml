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
pins:
  - {
      id: range/first-byte,
      case: cf36846af6a9b001,
      failure: '/headers/content-range is "bytes 0-25/26", /body is "abcdefghijklmnopqrstuvwxyz"',
    }
  - { id: range/suffix, case: "696d43e81ee4d064", failure: '/headers/content-range is "bytes 0-3/26", /body is "abcd"' }
  - {
      id: range/unknown-unit,
      case: "380e4b13d96f6be0",
      failure: '/status is 206, /headers/content-length is "5", /body is "abcde"',
    }
  - { id: if-none-match/keeps-the-tag, case: "98512581a5f54a07", failure: "turn 1: /headers/etag is absent" }
  - {
      id: if-none-match/in-a-list,
      case: "5fd77e87f25d4ac0",
      failure: 'turn 1: /status is 200, /body is "abcdefghijklmnopqrstuvwxyz"',
    }
  - { id: if-none-match/any, case: eae22f6b9f8ac30c, failure: '/status is 200, /body is "abcdefghijklmnopqrstuvwxyz"' }
  - {
      id: if-modified-since/same,
      case: "9e91477690c257d9",
      failure: 'turn 1: /status is 200, /body is "abcdefghijklmnopqrstuvwxyz"',
    }
  - { id: if-match/other, case: a5717dbf6d85e4e8, failure: "/status is 200" }
  - {
      id: if-range/other,
      case: "1f768165b8ef2c95",
      failure: '/status is 206, /headers/content-length is "3", /body is "cde"',
    }
