format: invigil/gaps@1
gaps:
  - {
      id: wrong,
      reason: Known.,
      link: "https://example.com/",
      suite: stored,
      fails: [fault],
      cases: ["wrong/*", stale],
    }
