format: invigil/gaps@1
gaps:
  - id: final-cr
    reason: Its parser waits to see whether a LF follows a CR, even when the stream has ended.
    cases: [text/cr-ends-the-stream]
  - id: id-of-one-event
    reason: An event with no id of its own gets an empty lastEventId.
    cases: [ids/last-until-changed]
  - id: id-needs-data
    reason: It keeps an id only if the same block has data.
    cases: [ids/one-without-data-counts, reconnect/id-without-data-counts]
  - id: latin-1-id
    reason: It sends the last event ID as Latin-1.
    cases: [reconnect/id-is-sent-as-utf-8]
  - id: lower-case-type
    reason: It takes the media type only in lower case.
    cases: [connection/type-in-any-case]
  - id: type-by-its-start
    reason: It compares only the start of the media type.
    cases: [connection/gives-up-at-a-longer-type]
pins:
  - { id: text/cr-ends-the-stream, case: a8709406ef7aadbb, failure: the answer has length 0 }
  - { id: ids/last-until-changed, case: e5ec41fbdf690bb1, failure: '/1/id is ""' }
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
  - { id: connection/type-in-any-case, case: "0e5361f9235959ed", failure: the answer has length 0 }
  - { id: ids/one-without-data-counts, case: a2c433ed7aec7c51, failure: '/0/id is ""' }
  - {
      id: connection/gives-up-at-a-longer-type,
      case: e60d940dc8ee7b2f,
      failure: 'value [{"data":"a","id":"","type":"message"}]; 2 requests',
    }
