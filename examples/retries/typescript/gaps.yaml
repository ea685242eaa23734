format: invigil/gaps@1
gaps:
  - id: comma-in-link
    reason: got splits a Link header at every comma, even inside a URL, and then throws a plain Error.
    fails: [fault]
    cases: [paging/comma-in-the-link]
  - id: token-follows-link
    reason: got's paging sends the same headers to whatever origin a link names. It does drop the token on a redirect.
    cases: [credentials/link-to-another-origin]
pins:
  - { id: paging/comma-in-the-link, case: "598614636f477ec6", failure: fault }
  - {
      id: credentials/link-to-another-origin,
      case: "92747268754b643d",
      failure: "request 2 headers/authorization is sha256:5de514e9f92723cb",
    }
