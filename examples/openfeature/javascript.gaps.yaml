format: invigil/gaps@1
gaps:
  - id: no-cache
    reason: The SDK's in-memory provider has no cache.
    cases: [evaluation_v2/CACHED reason/*]
  - id: no-metadata
    reason: The SDK's in-memory provider does not return a flag's metadata.
    cases: ["**/metadata-flag"]
pins:
  - {
      id: evaluation_v2/Flag metadata in evaluation details/metadata-flag,
      case: "9cce9b9c66a21cf4",
      failure: "/metadata/string is absent, /metadata/integer is absent, /metadata/float is absent, and 1 more sha256:96f4cd6f5d52d5d7",
    }
  - { id: evaluation_v2/CACHED reason/boolean-flag, case: f412ef549aa1d74e, failure: '/reason is "STATIC"' }
  - { id: evaluation_v2/CACHED reason/string-flag, case: "9a05cabc1d7895c6", failure: '/reason is "STATIC"' }
  - {
      id: metadata/Returns metadata/metadata-flag,
      case: "9cce9b9c66a21cf4",
      failure: "/metadata/string is absent, /metadata/integer is absent, /metadata/float is absent, and 1 more sha256:96f4cd6f5d52d5d7",
    }
