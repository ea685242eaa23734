# yaml-language-server: $schema=../../schemas/gaps.schema.json
format: invigil/gaps@1
gaps:
  - id: flags-version
    reason: It asks /flags for version 4, where the contract wants version 2.
    cases: [feature_flags/request_payload/flags_request_uses_v2_query_param]
  - id: geoip-default
    reason: It turns GeoIP off by default, and so sends geoip_disable as true.
    cases: [feature_flags/request_payload/disable_geoip_omitted_defaults_to_false]
pins:
  - {
      id: feature_flags/request_payload/flags_request_uses_v2_query_param,
      case: db19dad08bd44e7f,
      failure: "request 1 of reply 1 query/v is sha256:2bf175f9655e7bb7; answers: value [null]; requests: POST /flags/",
    }
  - {
      id: feature_flags/request_payload/disable_geoip_omitted_defaults_to_false,
      case: "1a76c1e100170f56",
      failure: "request 1 of reply 1 json/geoip_disable is sha256:b5bea41b6c623f7c; answers: value [null]; requests: POST /flags/",
    }
