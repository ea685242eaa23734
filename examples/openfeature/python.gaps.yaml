format: invigil/gaps@1
gaps:
  - id: no-cache
    reason: The SDK's in-memory provider has no cache.
    cases: [evaluation_v2/CACHED reason/*]
  - id: disabled-flags
    reason: The SDK's in-memory provider resolves a disabled flag as if it were enabled.
    cases: [evaluation_v2/DISABLED reason/*]
pins:
  - { id: evaluation_v2/CACHED reason/boolean-flag, case: f412ef549aa1d74e, failure: '/reason is "STATIC"' }
  - { id: evaluation_v2/CACHED reason/string-flag, case: "9a05cabc1d7895c6", failure: '/reason is "STATIC"' }
  - {
      id: evaluation_v2/DISABLED reason/boolean-disabled-flag,
      case: "403c624a1c75beb3",
      failure: '/value is true, /reason is "STATIC"',
    }
  - {
      id: evaluation_v2/DISABLED reason/string-disabled-flag,
      case: "2f002954a277a503",
      failure: '/value is "hi", /reason is "STATIC"',
    }
  - {
      id: evaluation_v2/DISABLED reason/integer-disabled-flag,
      case: eeec9f39f30c21b6,
      failure: '/value is 10, /reason is "STATIC"',
    }
  - {
      id: evaluation_v2/DISABLED reason/float-disabled-flag,
      case: "87128f72d85b8316",
      failure: '/value is 0.5, /reason is "STATIC"',
    }
  - {
      id: evaluation_v2/DISABLED reason/object-disabled-flag,
      case: "9075fb7ebc3d9fca",
      failure: '/value/a is absent, /reason is "STATIC"',
    }
