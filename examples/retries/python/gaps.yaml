format: invigil/gaps@1
gaps:
  - id: immediate-first-retry
    reason: urllib3's backoff starts with the second retry.
    # A busy machine can delay the retry for long enough to pass.
    flaky: true
    cases: [backoff/before-the-first-retry]
  - id: unreadable-retry-after
    reason: urllib3 raises InvalidHeader, and does not retry.
    cases: [retry-after/unreadable]
  - id: retry-after-on-413
    reason: urllib3 retries a 413 that has Retry-After, whatever status_forcelist says.
    cases: [retry-after/causes-no-retry]
  - id: cut-body
    reason: Requests reads the body after urllib3 has stopped retrying.
    cases: [connections/cut-in-the-body]
pins:
  - { id: retry-after/unreadable, case: "2aefe281b590097b", failure: "refusal InvalidHeader; 1 request" }
  - { id: retry-after/causes-no-retry, case: efa33ce3282defb5, failure: "/data/status is 500; 4 requests" }
  - { id: connections/cut-in-the-body, case: "42c2dea9c39eaf0f", failure: "refusal ConnectionError; 1 request" }
