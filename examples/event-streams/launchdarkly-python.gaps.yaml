format: invigil/gaps@1
gaps:
  - id: bom
    reason: It reads a byte-order mark as a part of the first field's name.
    cases: [text/first-bom-is-dropped, chunks/split-bom, reconnect/each-stream-may-have-a-bom]
  - id: bad-bytes
    reason: A line that is not UTF-8 ends the connection.
    cases: [text/bad-byte-is-replaced]
  - id: id-needs-data
    reason: It keeps an id only if the same block has data.
    cases: [ids/one-without-data-counts, reconnect/id-without-data-counts]
  - id: latin-1-id
    reason: It sends the last event ID as Latin-1.
    cases: [reconnect/id-is-sent-as-utf-8]
  - id: no-retry-field
    reason: It ignores the retry field.
    cases: [reconnect/waits-as-told, reconnect/time-must-be-digits]
  - id: lower-case-type
    reason: It takes the media type only in lower case.
    cases: [connection/type-in-any-case]
  - id: status-202
    reason: It takes the status 202 for 200.
    cases: [connection/gives-up-at-202]
  - id: type-by-its-start
    reason: It compares only the start of the media type.
    cases: [connection/gives-up-at-a-longer-type]
pins:
  - { id: text/first-bom-is-dropped, case: b12f505e5f2ee925, failure: 'the answer has length 1, /0/data is "c"' }
  - { id: text/bad-byte-is-replaced, case: "38caa9e83818255b", failure: the answer has length 0 }
  - { id: chunks/split-bom, case: "3b762a9aba5e9e9f", failure: the answer has length 0 }
  - {
      id: reconnect/id-without-data-counts,
      case: e45cfc110bef1920,
      failure: "request 2 headers/last-event-id is sha256:391552c099c101b1",
    }
  - {
      id: reconnect/id-is-sent-as-utf-8,
      case: "3e37b0570fd8760b",
      failure: "request 2 headers/last-event-id is sha256:f2886017e9c7abac",
    }
  - { id: reconnect/waits-as-told, case: "1cdddabe557ca72f", failure: request 2 waited is wrong }
  - { id: reconnect/time-must-be-digits, case: "287847ba753392b2", failure: request 2 waited is wrong }
  - { id: connection/type-in-any-case, case: "0e5361f9235959ed", failure: the answer has length 0 }
  - {
      id: connection/gives-up-at-202,
      case: dc6321f23445a2cd,
      failure: 'value [{"data":"a","id":"","type":"message"}]; 2 requests',
    }
  - { id: ids/one-without-data-counts, case: a2c433ed7aec7c51, failure: '/0/id is ""' }
  - { id: reconnect/each-stream-may-have-a-bom, case: e44ff5b940ce2646, failure: the answer has length 1 }
  - {
      id: connection/gives-up-at-a-longer-type,
      case: e60d940dc8ee7b2f,
      failure: 'value [{"data":"a","id":"","type":"message"}]; 2 requests',
    }
