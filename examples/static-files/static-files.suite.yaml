# yaml-language-server: $schema=../../schemas/suite.schema.json
# Ranges and conditional requests, after sections 13 and 14 of RFC 9110, for a server that offers both.
format: invigil/suite@1
name: static-files
kind: request
cases:
  - id: plain/get
    input: { path: /letters.txt }
    expect: &whole
      matches: { status: 200, headers: { Content-Length: 26 }, body: abcdefghijklmnopqrstuvwxyz }
  - id: plain/head
    input: { method: HEAD, path: /letters.txt }
    expect: { matches: { status: 200, headers: { Content-Length: 26 }, body: "" } }
  - id: plain/missing
    input: { path: /digits.txt }
    expect: { matches: { status: 404 } }

  - id: range/middle
    input: { path: /letters.txt, headers: { Range: bytes=2-4 } }
    expect: { matches: { status: 206, headers: { Content-Range: bytes 2-4/26 }, body: cde } }
  - id: range/first-byte
    input: { path: /letters.txt, headers: { Range: bytes=0-0 } }
    expect: { matches: { status: 206, headers: { Content-Range: bytes 0-0/26 }, body: a } }
  - id: range/open-end
    input: { path: /letters.txt, headers: { Range: bytes=23- } }
    expect: { matches: { status: 206, headers: { Content-Range: bytes 23-25/26 }, body: xyz } }
  - id: range/suffix
    input: { path: /letters.txt, headers: { Range: bytes=-3 } }
    expect: { matches: { status: 206, headers: { Content-Range: bytes 23-25/26 }, body: xyz } }
  - id: range/end-past-the-file
    input: { path: /letters.txt, headers: { Range: bytes=24-99 } }
    expect: { matches: { status: 206, headers: { Content-Range: bytes 24-25/26 }, body: yz } }
  - id: range/start-past-the-file
    input: { path: /letters.txt, headers: { Range: bytes=26- } }
    expect: { matches: { status: 416, headers: { Content-Range: bytes */26 } } }
  - id: range/unknown-unit
    input: { path: /letters.txt, headers: { Range: lines=2-4 } }
    expect: *whole

  - id: if-none-match/same
    input: { path: /letters.txt }
    expect: &validators
      matches: { status: 200, headers: { ETag: { $save: tag }, Last-Modified: { $save: modified } } }
    turns:
      - input: { path: /letters.txt, headers: { If-None-Match: "{{tag}}" } }
        expect: &unchanged { matches: { status: 304, body: "" } }
  - id: if-none-match/keeps-the-tag
    input: { path: /letters.txt }
    expect: *validators
    turns:
      - input: { path: /letters.txt, headers: { If-None-Match: "{{tag}}" } }
        expect: { matches: { status: 304, headers: { ETag: "{{tag}}" } } }
  - id: if-none-match/in-a-list
    input: { path: /letters.txt }
    expect: *validators
    turns:
      - input: { path: /letters.txt, headers: { If-None-Match: '"other", {{tag}}' } }
        expect: *unchanged
  - id: if-none-match/before-range
    input: { path: /letters.txt }
    expect: *validators
    turns:
      - input: { path: /letters.txt, headers: { If-None-Match: "{{tag}}", Range: bytes=2-4 } }
        expect: *unchanged
  - id: if-none-match/before-the-date
    input: { path: /letters.txt }
    expect: *validators
    turns:
      - input: { path: /letters.txt, headers: { If-None-Match: '"other"', If-Modified-Since: "{{modified}}" } }
        expect: *whole
  - id: if-none-match/any
    input: { path: /letters.txt, headers: { If-None-Match: "*" } }
    expect: *unchanged
  - id: if-none-match/other
    input: { path: /letters.txt, headers: { If-None-Match: '"other"' } }
    expect: *whole

  - id: if-modified-since/same
    input: { path: /letters.txt }
    expect: *validators
    turns:
      - input: { path: /letters.txt, headers: { If-Modified-Since: "{{modified}}" } }
        expect: *unchanged
  - id: if-modified-since/earlier
    input: { path: /letters.txt, headers: { If-Modified-Since: "Mon, 01 Jan 1990 00:00:00 GMT" } }
    expect: *whole
  - id: if-modified-since/not-a-date
    input: { path: /letters.txt, headers: { If-Modified-Since: yesterday } }
    expect: *whole

  - id: if-match/other
    input: { path: /letters.txt, headers: { If-Match: '"other"' } }
    expect: { matches: { status: 412 } }
  - id: if-range/other
    input: { path: /letters.txt, headers: { If-Range: '"other"', Range: bytes=2-4 } }
    expect: *whole
