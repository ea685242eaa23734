format: invigil/gaps@1
gaps:
  - id: no-cache
    reason: The SDK's in-memory provider has no cache.
    cases: [evaluation_v2/CACHED reason/*]
  - id: disabled-flags
    reason: The SDK's in-memory provider resolves a disabled flag as if it were enabled.
    cases: [evaluation_v2/DISABLED reason/*]
