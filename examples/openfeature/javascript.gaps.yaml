format: invigil/gaps@1
gaps:
  - id: no-cache
    reason: The SDK's in-memory provider has no cache.
    cases: [evaluation_v2/CACHED reason/*]
  - id: no-metadata
    reason: The SDK's in-memory provider does not return a flag's metadata.
    cases: ["**/metadata-flag"]
