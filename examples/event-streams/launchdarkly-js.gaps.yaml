format: invigil/gaps@1
gaps:
  - id: lf-after-cr
    reason: Once a chunk has had a CR, it skips a LF at the start of any later line, and so misses the end of an event.
    cases: [text/three-line-ends]
  - id: split-bom
    reason: It looks for the byte-order mark only in the first chunk.
    cases: [chunks/split-bom]
  - id: id-needs-data
    reason: It takes up an id only when an event follows on the same connection.
    cases: [reconnect/id-without-data-counts]
  - id: latin-1-id
    reason: It sends the last event ID as Latin-1.
    cases: [reconnect/id-is-sent-as-utf-8]
  - id: lenient-retry
    reason: It reads the digits at the start of a retry field, whatever follows them.
    cases: [reconnect/time-must-be-digits]
  - id: no-302
    reason: It follows only the redirects 301 and 307.
    cases: [connection/follows-302]
  - id: relative-redirect
    reason: It takes Location for a whole URL, and throws where no caller can catch it.
    fails: [crash]
    cases: [connection/follows-301-to-a-path]
  - id: retries-503
    reason: By design, it reconnects after a 500, 502, 503 or 504.
    cases: [connection/gives-up-at-503]
  - id: any-type
    reason: It does not look at the media type.
    cases: [connection/gives-up-at-another-type, connection/gives-up-at-a-longer-type, connection/gives-up-at-no-type]
pins:
  - { id: text/three-line-ends, case: "3400414ff77e45fe", failure: "value sha256:c930d3a9f63d764c" }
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
  - { id: reconnect/time-must-be-digits, case: "287847ba753392b2", failure: request 2 waited is wrong }
  - { id: connection/follows-302, case: acfb4d538dbe9ab1, failure: "the answer has length 0; reply 2 used 0 times" }
  - { id: connection/gives-up-at-503, case: d6545f70c04b28ca, failure: "2 requests" }
  - {
      id: connection/gives-up-at-another-type,
      case: "59d512138dca5fb3",
      failure: 'value [{"data":"a","id":"","type":"message"}]; 2 requests',
    }
  - { id: connection/follows-301-to-a-path, case: d1b689e2b84d4f69, failure: crash }
  - {
      id: connection/gives-up-at-a-longer-type,
      case: e60d940dc8ee7b2f,
      failure: 'value [{"data":"a","id":"","type":"message"}]; 2 requests',
    }
  - {
      id: connection/gives-up-at-no-type,
      case: "1fa19a652a490c29",
      failure: 'value [{"data":"a","id":"","type":"message"}]; 2 requests',
    }
