format: invigil/suite@1
name: routes
kind: get
cases:
  - id: routed
    input: [/flags, "/event?id=a-1234567", /missing]
    http:
      quiet: 0
      replies:
        - { when: { path: /flags }, times: { $min: 0, $max: 5 }, headers: { Retry-After: { dateIn: 2 } }, early: true }
        - { when: { query: { id: { $save: event } } }, chunks: [seen, { body: " {{event}}", delay: 0.02, turn: 0 }] }
        - { when: { method: POST, form: { a: 1 } }, times: 2, body: abc, chunkBytes: 1, then: hold }
      requests: { $each: { turn: 0, hungUp: false } }
    expect: { any: true }
  - id: trusted
    input: [/]
    http: { tls: true, otherTls: false, replies: [{ body: ok }], quiet: 0 }
    expect: { value: [ok] }
  - id: expired
    input: []
    http: { tls: expired, quiet: 0 }
    expect: { any: true }
