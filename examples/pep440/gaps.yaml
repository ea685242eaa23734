# yaml-language-server: $schema=../../schemas/gaps.schema.json
format: invigil/gaps@1
gaps:
  - id: local-commas
    reason: clean() joins the parts of a local version with commas.
    cases: [normalize/local]
  - id: local-separators
    reason: The same, whatever separates the parts.
    kind: normalize
    inputs: { $regex: '\+.*[-_.]' }
  - id: white-space
    reason: Python also strips U+001C to U+001F and U+0085, and JavaScript also U+FEFF.
    differences: [{ gives: refusal, others: value }, { gives: value, others: refusal }]
    inputs:
      $anyOf:
        [
          &space { $regex: '[\u001c-\u001f\u0085\ufeff]' },
          { a: *space },
          { b: *space },
          { version: *space },
          { range: *space },
        ]
  - id: doubles
    reason: A number is a double, which is exact only up to 2^53.
    inputs:
      $anyOf: [&long { $regex: '\d{16}' }, { a: *long }, { b: *long }, { version: *long }, { range: *long }]
  - id: empty-clause
    reason: packaging overlooks an empty clause, and pep440 refuses it.
    kind: satisfies
    inputs: { range: { $regex: '(^|,)\s*,|,\s*$' } }
  - id: arbitrary-equality
    reason: After ===, packaging takes any text and compares it as text.
    kind: satisfies
    inputs: { range: { $contains: "===" } }
  - id: numeric-local
    reason: A local part that JavaScript reads as a number, such as 0x10 or 1e3, is taken for one.
    differences: [{ gives: text, others: text }, { gives: number, others: number }]
    inputs:
      $anyOf:
        - &numeric { $regex: '\+(.*[-_.])?(0[xXoObB][\da-fA-F]|\d+[eE]\d|Infinity)' }
        - { a: *numeric }
        - { b: *numeric }
        - { version: *numeric }
        - { range: *numeric }
  - id: wildcard-after-suffix
    reason: packaging allows .* only after release numbers.
    kind: satisfies
    inputs: { range: { $regex: '\d[-_.]?[a-zA-Z][^,]*\.\*|\d-\d+\.\*' } }
  - id: strict-bound
    reason: To pep440, no version is above or below a bound with the same release numbers, so 5.1 is not >5.1a0.
    kind: satisfies
    inputs: { range: { $regex: '[<>]\s*[vV]?[\d!.]*\d([-_.]?[a-zA-Z]|-\d)' } }
pins:
  - { id: normalize/local, case: "7ef49b86228d5157", failure: 'value "0.9+build,7"' }
