# yaml-language-server: $schema=../../schemas/suite.schema.json
format: invigil/suite@1
name: event-streams
description: >-
  What section 9.2 of the HTML standard asks of a client of server-sent events. A subject connects to the case's address, and
  gives an event as { type, data, id }, where id is the last event ID. The kind "read" lists the events until the first connection
  is over, and then closes the client. "follow" lists them until the client gives up. "next" gives one event in each turn, and
  closes the client in the last.
kind: read
cases:
  # Fields
  - id: fields/one-event
    http: { replies: [{ headers: &stream { Content-Type: text/event-stream }, body: "data: a\n\n" }] }
    expect: { matches: [{ type: message, data: a, id: "" }] }
  - id: fields/lines-of-data-are-joined
    http: { replies: [{ headers: *stream, body: "data: a\ndata:\ndata: b\n\n" }] }
    expect: { matches: [{ data: "a\n\nb" }] }
  - id: fields/only-one-space-is-dropped
    http: { replies: [{ headers: *stream, body: "data:a\n\ndata:  b \n\ndata:\tc\n\n" }] }
    expect: { matches: [{ data: a }, { data: " b " }, { data: "\tc" }] }
  - id: fields/later-colons-are-data
    http: { replies: [{ headers: *stream, body: "data: a: b\n\n" }] }
    expect: { matches: [{ data: "a: b" }] }
  - id: fields/no-colon-means-empty
    http: { replies: [{ headers: *stream, body: "data\n\ndata\ndata\n\n" }] }
    expect: { matches: [{ data: "" }, { data: "\n" }] }
  - id: fields/comments-are-ignored
    http: { replies: [{ headers: *stream, body: ": a\n\ndata: b\n:data: c\ndata: d\n\n" }] }
    expect: { matches: [{ data: "b\nd" }] }
  - id: fields/other-names-are-ignored
    http: { replies: [{ headers: *stream, body: "Data: a\ndata : b\n data: c\nsize: 1\ndata: d\n\n" }] }
    expect: { matches: [{ data: d }] }
  - id: fields/type-lasts-for-one-event
    http: { replies: [{ headers: *stream, body: "event: add\ndata: a\n\ndata: b\n\n" }] }
    expect: { matches: [{ type: add, data: a }, { type: message, data: b }] }
  - id: fields/last-type-counts
    http: { replies: [{ headers: *stream, body: "event: add\nevent:\ndata: a\n\n" }] }
    expect: { matches: [{ type: message, data: a }] }
  - id: fields/no-data-no-event
    http: { replies: [{ headers: *stream, body: "event: add\n\ndata: a\n\n" }] }
    expect: { matches: [{ type: message, data: a }] }
  - id: fields/unfinished-event-is-dropped
    http: { replies: [{ headers: *stream, body: "data: a\n\ndata: b\n" }] }
    expect: { matches: [{ data: a }] }

  # Line ends and the encoding
  - id: text/three-line-ends
    http: { replies: [{ headers: *stream, body: "data: a\r\ndata: b\rdata: c\n\r\ndata: d\r\rdata: e\n\n" }] }
    expect:
      value:
        - { type: message, data: "a\nb\nc", id: "" }
        - { type: message, data: d, id: "" }
        - { type: message, data: e, id: "" }
  - id: text/cr-ends-the-stream
    http: { replies: [{ headers: *stream, body: "data: a\r\r" }] }
    expect: { matches: [{ data: a }] }
  - id: text/no-other-line-ends
    http: { replies: [{ headers: *stream, body: "data: a\u2028b\x85c\fd\n\n" }] }
    expect: { matches: [{ data: "a\u2028b\x85c\fd" }] }
  - id: text/nul-is-data
    http: { replies: [{ headers: *stream, body: "data: a\0b\n\n" }] }
    expect: { matches: [{ data: "a\0b" }] }
  - id: text/first-bom-is-dropped
    http: { replies: [{ headers: *stream, body: "\uFEFFdata: a\n\n\uFEFFdata: b\n\ndata: c\n\n" }] }
    expect: { matches: [{ data: a }, { data: c }] }
  - id: text/second-bom-stays
    http: { replies: [{ headers: *stream, body: "\uFEFF\uFEFFdata: a\n\ndata: b\n\n" }] }
    expect: { matches: [{ data: b }] }
  - id: text/bad-byte-is-replaced
    description: The data is "a", the byte FF, and "b".
    http: { replies: [{ headers: *stream, bodyBase64: "ZGF0YTogYf9iCgo=" }] }
    expect: { matches: [{ data: "a\uFFFDb" }] }
  - id: text/charset-is-ignored
    description: The standard and the web-platform-tests ask for this, though Chromium refuses such a stream.
    http: { replies: [{ headers: { Content-Type: text/event-stream; charset=iso-8859-1 }, body: "data: é\n\n" }] }
    expect: { matches: [{ data: é }] }

  # Chunks. One that waits for a turn is sent only after the client has read the event before it, so the two cannot arrive as one.
  - id: chunks/split-character
    description: The first chunk ends in "data:" and the first byte of "€".
    kind: next
    http:
      replies:
        - headers: *stream
          chunks: [{ bodyBase64: ZGF0YTogYQoKZGF0YTri }, { bodyBase64: gqwKCg==, turn: 1 }]
    expect: { includes: { data: a } }
    turns: [{ expect: { includes: { data: € } } }]
  - id: chunks/split-crlf
    kind: next
    http:
      replies: [{ headers: *stream, chunks: ["data: a\n\ndata: b\r", { body: "\ndata: c\n\n", turn: 1 }] }]
    expect: { includes: { data: a } }
    turns: [{ expect: { includes: { data: "b\nc" } } }]
  - id: chunks/split-name
    kind: next
    http:
      replies: [{ headers: *stream, chunks: ["data: a\n\nda", { body: "ta: b\n\n", turn: 1 }] }]
    expect: { includes: { data: a } }
    turns: [{ expect: { includes: { data: b } } }]
  - id: chunks/byte-by-byte
    http: { replies: [{ headers: *stream, body: "event: add\nid: 1\ndata: é😀\n\n", chunkBytes: 1 }] }
    expect: { matches: [{ type: add, data: é😀, id: "1" }] }
  - id: chunks/crlf-byte-by-byte
    http: { replies: [{ headers: *stream, body: "data: a\r\ndata: b\r\n\r\n", chunkBytes: 1 }] }
    expect: { matches: [{ data: "a\nb" }] }
  - id: chunks/split-bom
    http: { replies: [{ headers: *stream, body: "\uFEFFdata: a\n\n", chunkBytes: 2 }] }
    expect: { matches: [{ data: a }] }

  # The last event ID
  - id: ids/last-until-changed
    http: { replies: [{ headers: *stream, body: "id: 1\ndata: a\n\ndata: b\n\nid: 2\ndata: c\n\n" }] }
    expect: { matches: [{ id: "1" }, { id: "1" }, { id: "2" }] }
  - id: ids/empty-one-resets
    http: { replies: [{ headers: *stream, body: "id: 1\ndata: a\n\nid\ndata: b\n\n" }] }
    expect: { matches: [{ id: "1" }, { id: "" }] }
  - id: ids/one-without-data-counts
    http: { replies: [{ headers: *stream, body: "id: 1\n\ndata: a\n\n" }] }
    expect: { matches: [{ data: a, id: "1" }] }
  - id: ids/one-with-nul-is-ignored
    http: { replies: [{ headers: *stream, body: "id: 1\nid: 2\0\ndata: a\n\n" }] }
    expect: { matches: [{ id: "1" }] }

  # Reconnecting. The status 204 tells a client to stop.
  - id: reconnect/sends-the-last-id
    kind: follow
    http:
      replies:
        - { headers: *stream, body: "retry: 10\nid: 1\ndata: a\n\n" }
        - { headers: *stream, body: "id: 2\ndata: b\n\n" }
        - status: 204
      requests:
        - { headers: { last-event-id: { $absent: true } } }
        - { headers: { last-event-id: 1 } }
        - { headers: { last-event-id: 2 } }
    expect: { matches: [{ data: a }, { data: b }] }
  - id: reconnect/after-no-reply
    description: A client may give up if it knows that to try again is futile.
    level: should
    kind: follow
    http:
      replies:
        - { headers: *stream, body: "retry: 10\nid: 1\ndata: a\n\n" }
        - drop: true
        - status: 204
      requests: [{}, {}, { headers: { last-event-id: 1 } }]
    expect: { matches: [{ data: a }] }
  - id: reconnect/after-a-drop
    description: The comment lets the client read the event first, since a broken stream may lose what is unread.
    kind: follow
    http:
      replies:
        - { headers: *stream, chunks: ["retry: 10\nid: 1\ndata: a\n\n", ":\n"], then: drop }
        - status: 204
      requests: [{}, { headers: { last-event-id: 1 } }]
    expect: { matches: [{ data: a }] }
  - id: reconnect/forgets-an-unfinished-event
    kind: follow
    http:
      replies:
        - { headers: *stream, body: "retry: 10\nid: 1\ndata: a\n\nevent: add\nid: 2\ndata: b\n" }
        - { headers: *stream, body: "data: c\n\n" }
        - status: 204
      requests: [{}, { headers: { last-event-id: 1 } }, { headers: { last-event-id: 1 } }]
    expect: { matches: [{ data: a }, { type: message, data: c }] }
  - id: reconnect/each-stream-may-have-a-bom
    kind: follow
    http:
      replies:
        - { headers: *stream, body: "retry: 10\ndata: a\n\n" }
        - { headers: *stream, body: "\uFEFFdata: b\n\n" }
        - status: 204
    expect: { matches: [{ data: a }, { data: b }] }
  - id: reconnect/not-after-closing
    http: { replies: [{ headers: *stream, body: "retry: 100\ndata: a\n\n" }], quiet: 1 }
    expect: { matches: [{ data: a }] }
  - id: reconnect/id-without-data-counts
    kind: follow
    http:
      replies:
        - { headers: *stream, body: "retry: 10\nid: 1\ndata: a\n\nid: 2\n\n" }
        - status: 204
      requests: [{}, { headers: { last-event-id: 2 } }]
    expect: { matches: [{ data: a }] }
  - id: reconnect/empty-id-is-not-sent
    kind: follow
    http:
      replies:
        - { headers: *stream, body: "retry: 10\nid: 1\ndata: a\n\nid\ndata: b\n\n" }
        - status: 204
      requests: [{}, { headers: { last-event-id: { $absent: true } } }]
    expect: { matches: [{ data: a }, { data: b }] }
  - id: reconnect/id-is-sent-as-utf-8
    description: A header's value has a character for each byte.
    kind: follow
    http:
      replies:
        - { headers: *stream, body: "retry: 10\nid: é\ndata: a\n\n" }
        - status: 204
      requests: [{}, { headers: { last-event-id: "\xC3\xA9" } }]
    expect: { matches: [{ data: a }] }
  - id: reconnect/waits-as-told
    description: The time is longer than any of the clients would wait by itself.
    kind: follow
    http:
      replies:
        - { headers: *stream, body: "retry: 4000\ndata: a\n\n" }
        - status: 204
      requests: [{}, { waited: { $min: 3.9 } }]
    expect: { matches: [{ data: a }] }
  - id: reconnect/time-must-be-digits
    kind: follow
    http:
      replies:
        - { headers: *stream, body: "retry: 4000\nretry: 10ms\ndata: a\n\n" }
        - status: 204
      requests: [{}, { waited: { $min: 3.9 } }]
    expect: { matches: [{ data: a }] }

  # The connection
  - id: connection/gets-past-caches
    http:
      replies: [{ headers: *stream, body: "data: a\n\n" }]
      requests: [{ method: GET, headers: { cache-control: no-cache } }]
    expect: { matches: [{ data: a }] }
  - id: connection/asks-for-a-stream
    level: may
    http:
      replies: [{ headers: *stream, body: "data: a\n\n" }]
      requests: [{ headers: { accept: text/event-stream } }]
    expect: { matches: [{ data: a }] }
  - id: connection/close-hangs-up
    kind: next
    http:
      replies: [{ headers: *stream, chunks: ["data: a\n\n", { body: "data: b\n\n", turn: 1 }], then: hold }]
      requests: [{ turn: 0, hungUp: true }]
      quiet: 1
    expect: { includes: { data: a } }
    turns: [{ expect: { includes: { data: b } } }]
  - id: connection/type-in-any-case
    http: { replies: [{ headers: { Content-Type: Text/Event-Stream }, body: "data: a\n\n" }] }
    expect: { matches: [{ data: a }] }
  - id: connection/follows-301-to-a-path
    http:
      replies:
        - { status: 301, headers: { Location: /moved } }
        - { when: { path: /moved }, headers: *stream, body: "data: a\n\n" }
    expect: { matches: [{ data: a }] }
  - id: connection/follows-302
    http:
      replies:
        - { status: 302, headers: { Location: "{{url}}/moved" } }
        - { when: { path: /moved }, headers: *stream, body: "data: a\n\n" }
    expect: { matches: [{ data: a }] }
  - id: connection/follows-307
    http:
      replies:
        - { status: 307, headers: { Location: "{{url}}/moved" } }
        - { when: { path: /moved }, headers: *stream, body: "data: a\n\n" }
    expect: { matches: [{ data: a }] }
  - id: connection/gives-up-at-404
    kind: follow
    http:
      replies: [{ status: 404, headers: *stream, body: "retry: 10\ndata: a\n\n" }]
      otherwise: { status: 204 }
      requests: { $length: 1 }
    expect: { value: [] }
  - id: connection/gives-up-at-503
    kind: follow
    http:
      replies: [{ status: 503, headers: *stream, body: "retry: 10\ndata: a\n\n" }]
      otherwise: { status: 204 }
      requests: { $length: 1 }
    expect: { value: [] }
  - id: connection/gives-up-at-202
    kind: follow
    http:
      replies: [{ status: 202, headers: *stream, body: "retry: 10\ndata: a\n\n" }]
      otherwise: { status: 204 }
      requests: { $length: 1 }
    expect: { value: [] }
  - id: connection/gives-up-at-another-type
    kind: follow
    http:
      replies: [{ headers: { Content-Type: text/plain }, body: "retry: 10\ndata: a\n\n" }]
      otherwise: { status: 204 }
      requests: { $length: 1 }
    expect: { value: [] }
  - id: connection/gives-up-at-a-longer-type
    kind: follow
    http:
      replies: [{ headers: { Content-Type: text/event-streams }, body: "retry: 10\ndata: a\n\n" }]
      otherwise: { status: 204 }
      requests: { $length: 1 }
    expect: { value: [] }
  - id: connection/gives-up-at-no-type
    kind: follow
    http:
      replies: [{ body: "retry: 10\ndata: a\n\n" }]
      otherwise: { status: 204 }
      requests: { $length: 1 }
    expect: { value: [] }
