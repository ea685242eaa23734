# yaml-language-server: $schema=../../schemas/suite.schema.json
format: invigil/suite@1
name: retries
description: The rules of spec.md. Every client is made with the token "dummy-token".
kind: send

# The first case that cites a requirement quotes all of it, so that a change to any of its words is noticed.
requirements:
  - { prose: spec.md }
notTested:
  - requirement: The client MUST NOT write the token to a log.
    reason: A case sees requests and answers, but no logs.

# Every reply must be used, and every request must take one.
cases:
  - id: statuses/retries-408
    covers: ["A request MUST be retried after 408, 429, 500, 502, 503 or 504."]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 408 }, { json: { id: 1 } }] }
    expect: { value: { id: 1 } }
  - id: statuses/retries-429
    covers: [MUST be retried after 408]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 429 }, { json: { id: 1 } }] }
    expect: { value: { id: 1 } }
  - id: statuses/retries-500
    covers: [MUST be retried after 408]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 500 }, { json: { id: 1 } }] }
    expect: { value: { id: 1 } }
  - id: statuses/retries-502
    covers: [MUST be retried after 408]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 502 }, { json: { id: 1 } }] }
    expect: { value: { id: 1 } }
  - id: statuses/retries-503
    covers: [MUST be retried after 408]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 503 }, { json: { id: 1 } }] }
    expect: { value: { id: 1 } }
  - id: statuses/retries-504
    covers: [MUST be retried after 408]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 504 }, { json: { id: 1 } }] }
    expect: { value: { id: 1 } }
  - id: statuses/stops-at-401
    covers:
      - It MUST NOT be retried after any other status.
      - A final status of 400 or more MUST be an HttpError, which carries the status.
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 401 }] }
    expect: { error: { name: HttpError, data: { status: 401 } } }
  - id: statuses/stops-at-404
    covers: [MUST NOT be retried after any other status, MUST be an HttpError]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 404 }] }
    expect: { error: { name: HttpError, data: { status: 404 } } }
  - id: statuses/stops-at-501
    covers: [MUST NOT be retried after any other status, MUST be an HttpError]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 501 }] }
    expect: { error: { name: HttpError, data: { status: 501 } } }
  - id: statuses/stops-at-505
    covers: [MUST NOT be retried after any other status, MUST be an HttpError]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 505 }] }
    expect: { error: { name: HttpError, data: { status: 505 } } }

  - id: methods/retries-put
    covers: ["GET, PUT and DELETE MUST be retried with the same body."]
    input: { method: PUT, path: /orders/1, json: { item: tea } }
    http:
      replies: [{ status: 503 }, { json: { id: 1 } }]
      requests: { $each: { method: PUT, path: /orders/1, json: { item: tea } } }
    expect: { value: { id: 1 } }
  - id: methods/retries-delete
    covers: [MUST be retried with the same body]
    input: { method: DELETE, path: /orders/1 }
    http:
      replies: [{ status: 503 }, { json: { id: 1 } }]
      requests: { $each: { method: DELETE, path: /orders/1 } }
    expect: { value: { id: 1 } }
  - id: methods/sends-post-once
    covers: [POST and PATCH MUST NOT be retried unless the call is keyed.]
    input: { method: POST, path: /orders, json: { item: tea } }
    http:
      replies: [{ status: 503 }]
      requests: [{ method: POST, headers: { idempotency-key: { $absent: true } } }]
    expect: { error: { name: HttpError, data: { status: 503 } } }
  - id: methods/sends-patch-once
    covers: [POST and PATCH MUST NOT be retried]
    input: { method: PATCH, path: /orders/1, json: { item: tea } }
    http:
      replies: [{ status: 503 }]
      requests: [{ method: PATCH }]
    expect: { error: { name: HttpError, data: { status: 503 } } }

  - id: keys/same-in-every-attempt
    covers:
      - A keyed call MUST send an Idempotency-Key of 16 characters or more.
      - The key MUST be the same in every attempt.
    input: { method: POST, path: /orders, json: { item: tea }, keyed: true }
    http:
      replies: [{ status: 503 }, { drop: true }, { status: 201, json: { id: 1 } }]
      requests:
        - { method: POST, json: { item: tea }, headers: { idempotency-key: { $length: { $min: 16 }, $save: key } } }
        - { method: POST, json: { item: tea }, headers: { idempotency-key: "{{key}}" } }
        - { method: POST, json: { item: tea }, headers: { idempotency-key: "{{key}}" } }
    expect: { value: { id: 1 } }
  - id: keys/new-for-each-call
    covers: [It MUST be new for each call.]
    input: { method: POST, path: /orders, json: { item: tea }, keyed: true }
    http:
      replies: [{ status: 201, json: { id: 1 } }, { status: 201, json: { id: 2 } }]
      requests:
        - { headers: { idempotency-key: { $save: key } } }
        - { headers: { idempotency-key: { $not: "{{key}}" } } }
    expect: { value: { id: 1 } }
    turns:
      - input: { method: POST, path: /orders, json: { item: tea }, keyed: true }
        expect: { value: { id: 2 } }

  - id: attempts/stops-after-four
    covers: ["A call MUST make at most four attempts, and report the outcome of the last."]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 500 }, { drop: true }, { status: 502 }, { status: 503 }] }
    expect: { error: { name: HttpError, data: { status: 503 } } }
  - id: attempts/counts-each-call-apart
    covers: [Each call MUST have its own four.]
    input: { method: GET, path: /orders/1 }
    http:
      replies:
        [{ status: 500 }, { status: 500 }, { json: { id: 1 } }, { status: 500 }, { status: 500 }, { json: { id: 2 } }]
    expect: { value: { id: 1 } }
    turns:
      - { input: { method: GET, path: /orders/2 }, expect: { value: { id: 2 } } }

  - id: backoff/before-the-first-retry
    covers:
      - The client MUST wait at least 0.1 s before the first retry, 0.2 s before the second and 0.4 s before the third.
    input: { method: GET, path: /orders/1 }
    http:
      replies: [{ status: 500 }, { json: { id: 1 } }]
      requests: [{}, { waited: { $min: 0.1 } }]
    expect: { value: { id: 1 } }
  - id: backoff/doubles
    covers: [MUST wait at least 0.1 s]
    input: { method: GET, path: /orders/1 }
    http:
      replies: [{ status: 500 }, { status: 500 }, { status: 500 }, { json: { id: 1 } }]
      requests: [{}, {}, { waited: { $min: 0.2 } }, { waited: { $min: 0.4 } }]
    expect: { value: { id: 1 } }

  - id: retry-after/seconds-on-429
    covers: ["After a 429 or 503 whose Retry-After is a number of seconds, the client MUST wait at least that long."]
    input: { method: GET, path: /orders/1 }
    http:
      replies: [{ status: 429, headers: { Retry-After: "1" } }, { json: { id: 1 } }]
      requests: [{}, { waited: { $min: 1 } }]
    expect: { value: { id: 1 } }
  - id: retry-after/seconds-on-503
    covers: [MUST wait at least that long]
    input: { method: GET, path: /orders/1 }
    http:
      replies: [{ status: 503, headers: { Retry-After: "1" } }, { json: { id: 1 } }]
      requests: [{}, { waited: { $min: 1 } }]
    expect: { value: { id: 1 } }
  - id: retry-after/date-in-the-past
    covers: ["A date in the past, or a value that it cannot read, MUST NOT prevent the retry."]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 503, headers: { Retry-After: "Sat, 01 Jan 2000 00:00:00 GMT" } }, { json: { id: 1 } }] }
    expect: { value: { id: 1 } }
  - id: retry-after/unreadable
    covers: [MUST NOT prevent the retry]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 503, headers: { Retry-After: soon } }, { json: { id: 1 } }] }
    expect: { value: { id: 1 } }
  - id: retry-after/causes-no-retry
    covers: [The header MUST NOT cause a retry.]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ status: 413, headers: { Retry-After: "0" } }] }
    expect: { error: { name: HttpError, data: { status: 413 } } }

  - id: connections/dropped
    covers: [A connection that closes before the reply is whole MUST count as a status that is retried.]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ drop: true }, { json: { id: 1 } }] }
    expect: { value: { id: 1 } }
  - id: connections/dropped-every-time
    covers:
      - MUST count as a status that is retried
      - A call whose last attempt got no whole reply MUST be a ConnectionError.
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ drop: true }, { drop: true }, { drop: true }, { drop: true }] }
    expect: { error: ConnectionError }
  - id: connections/dropped-post
    covers: [POST and PATCH MUST NOT be retried, MUST be a ConnectionError]
    input: { method: POST, path: /orders, json: { item: tea } }
    http: { replies: [{ drop: true }] }
    expect: { error: ConnectionError }
  - id: connections/cut-in-the-body
    covers: [MUST count as a status that is retried]
    input: { method: GET, path: /orders/1 }
    http: { replies: [{ json: { id: 1 }, cutAfter: 3 }, { json: { id: 1 } }] }
    expect: { value: { id: 1 } }

  - id: paging/follows-next
    covers: ["The client MUST follow the Link whose rel is next, resolved against the page's own URL."]
    kind: list
    input: { path: /orders }
    http:
      replies:
        - { json: [1, 2], headers: { Link: '<{{url}}/orders?page=2>; rel="next"' } }
        - { json: [3], headers: { Link: '<{{url}}/orders?page=1>; rel="prev", <{{url}}/orders?page=3>; rel="next"' } }
        - { json: [4], headers: { Link: '<{{url}}/orders?page=2>; rel="prev"' } }
      requests: [{ path: /orders }, { path: /orders, query: { page: 2 } }, { path: /orders, query: { page: 3 } }]
    expect: { value: [1, 2, 3, 4] }
  - id: paging/relative-link
    covers: [MUST follow the Link]
    kind: list
    input: { path: /orders/pages/1 }
    http:
      replies: [{ json: [1], headers: { Link: '<2>; rel="next"' } }, { json: [2] }]
      requests: [{}, { path: /orders/pages/2 }]
    expect: { value: [1, 2] }
  - id: paging/unquoted-rel
    covers: [MUST follow the Link]
    kind: list
    input: { path: /orders }
    http: { replies: [{ json: [1], headers: { Link: "</orders?page=2>; rel=next" } }, { json: [2] }] }
    expect: { value: [1, 2] }
  - id: paging/comma-in-the-link
    covers: [MUST follow the Link]
    kind: list
    input: { path: /orders }
    http:
      replies: [{ json: [1], headers: { Link: '</orders?after=1,a>; rel="next"' } }, { json: [2] }]
      requests: [{}, { query: { after: "1,a" } }]
    expect: { value: [1, 2] }
  - id: paging/empty-page
    covers: [It MUST NOT stop at a page that has such a link.]
    kind: list
    input: { path: /orders }
    http: { replies: [{ json: [], headers: { Link: '</orders?page=2>; rel="next"' } }, { json: [1] }] }
    expect: { value: [1] }
  - id: paging/retries-one-page
    covers: [Each page MUST be retried by itself.]
    kind: list
    input: { path: /orders }
    http:
      replies: [{ json: [1], headers: { Link: '</orders?page=2>; rel="next"' } }, { status: 503 }, { json: [2] }]
      requests: [{}, { query: { page: 2 } }, { query: { page: 2 } }]
    expect: { value: [1, 2] }
  - id: paging/fails-with-a-page
    covers: [A page that fails MUST make the whole listing fail.]
    kind: list
    input: { path: /orders }
    http: { replies: [{ json: [1], headers: { Link: '</orders?page=2>; rel="next"' } }, { status: 404 }] }
    expect: { error: { name: HttpError, data: { status: 404 } } }

  - id: credentials/kept-on-the-origin
    covers: ["Every request to the base URL's origin MUST have Authorization: Bearer TOKEN."]
    kind: list
    input: { path: /orders }
    http:
      replies:
        - { status: 307, headers: { Location: /v2/orders } }
        - { json: [1], headers: { Link: '</v2/orders?page=2>; rel="next"' } }
        - { status: 503 }
        - { json: [2] }
      requests: { $each: { headers: { authorization: Bearer dummy-token } } }
    expect: { value: [1, 2] }
  - id: credentials/redirect-to-another-origin
    covers: ["A request to another origin MUST NOT have it, whether a redirect or a link led there."]
    input: { method: GET, path: /orders/1 }
    http:
      replies: [{ status: 302, headers: { Location: "{{otherUrl}}/orders/1" } }, { json: { id: 1 } }]
      requests:
        - { origin: main, headers: { authorization: Bearer dummy-token } }
        - { origin: other, headers: { authorization: { $absent: true } } }
    expect: { value: { id: 1 } }
  - id: credentials/link-to-another-origin
    covers: [another origin MUST NOT have it]
    kind: list
    input: { path: /orders }
    http:
      replies: [{ json: [1], headers: { Link: '<{{otherUrl}}/orders?page=2>; rel="next"' } }, { json: [2] }]
      requests:
        - { origin: main, headers: { authorization: Bearer dummy-token } }
        - { origin: other, headers: { authorization: { $absent: true } } }
    expect: { value: [1, 2] }

  - id: bookmarks/outlast-a-restart
    covers:
      - poll MUST keep its place in a folder, so that a new process goes on where the last one stopped.
      - After the last page, poll MUST give no items and make no request.
    kind: poll
    folder: true
    input: { path: /events }
    http:
      replies: [{ json: [1], headers: { Link: '</events?after=1>; rel="next"' } }, { json: [2] }]
      requests: [{ query: { after: { $absent: true } } }, { query: { after: 1 } }]
    expect: { value: [1] }
    turns:
      - { restart: true }
      - { input: { path: /events }, expect: { value: [2] } }
      - { input: { path: /events }, expect: { value: [] } }
  - id: bookmarks/stay-after-a-failure
    covers: [A poll that fails MUST leave the place as it was.]
    kind: poll
    folder: true
    input: { path: /events }
    http:
      replies: [{ json: [1], headers: { Link: '</events?after=1>; rel="next"' } }, { status: 404 }, { json: [2] }]
      requests: [{}, { query: { after: 1 } }, { query: { after: 1 } }]
    expect: { value: [1] }
    turns:
      - { input: { path: /events }, expect: { error: HttpError } }
      - { restart: true }
      - { input: { path: /events }, expect: { value: [2] } }
