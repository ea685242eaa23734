format: invigil/gaps@1
gaps:
  - id: fixed-statuses
    reason: The default policy retries 429 and every 5xx but 501. Another list takes a CheckRetry of one's own.
    cases: [statuses/retries-408, statuses/stops-at-505]
  - id: every-method
    reason: The default policy does not look at the method, so a POST with no key may take effect twice.
    cases: [methods/sends-post-once, methods/sends-patch-once, connections/dropped-post]
  - id: cut-body
    reason: The body is read after the retrying has stopped, unless the request has a response handler.
    cases: [connections/cut-in-the-body]
  - id: token-follows-redirect
    reason: net/http compares hosts without their ports when it decides whether a redirect keeps Authorization.
    cases: [credentials/redirect-to-another-origin]
pins:
  - { id: statuses/retries-408, case: "4d991d110011d969", failure: "refusal HttpError; 1 request" }
  - { id: statuses/stops-at-505, case: "1bb6ca82a2492e80", failure: "/data/status is 500; 4 requests" }
  - { id: methods/sends-post-once, case: "53a6908ccb25dd86", failure: "/data/status is 500; 4 requests" }
  - { id: methods/sends-patch-once, case: "8eaf6ac56fdef840", failure: "/data/status is 500; 4 requests" }
  - { id: connections/dropped-post, case: bc0e0ec28a6d3481, failure: "refusal HttpError; 4 requests" }
  - { id: connections/cut-in-the-body, case: "42c2dea9c39eaf0f", failure: "refusal ConnectionError; 1 request" }
  - {
      id: credentials/redirect-to-another-origin,
      case: a716e3591accd793,
      failure: "request 2 headers/authorization is sha256:5de514e9f92723cb",
    }
