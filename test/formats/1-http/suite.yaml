format: invigil/suite@1
name: stored-http
kind: get
cases:
  - id: redirect
    input: "{{url}}/old"
    http:
      replies:
        - { status: 302, headers: { Location: "{{otherUrl}}/new?page=2" }, delay: 0.01 }
        - { json: { id: 7, tags: [a] } }
      requests:
        - { method: GET, path: /old, origin: main, headers: { Accept: { $save: accept } } }
        - { query: { page: 2 }, origin: other, headers: { accept: "{{accept}}" }, waited: { $min: 0 } }
    expect:
      allOf:
        - matches: { id: { $type: number, $max: 7 }, tags: { $length: 1, $each: { $regex: "^a$" }, $contains: a } }
        - matches: { $$ref: { $absent: true }, id: { $anyOf: [{ $equals: 7 }, { $not: 0 }] } }
  - id: saved
    input: "{{url}}/items"
    http:
      replies: [{ body: '{"id":"item-1"}' }, { status: 404, bodyBase64: e30= }]
    expect: { matches: { id: { $save: id } } }
    turns:
      - { input: "{{url}}/items/{{id}}", expect: { error: { name: Status, data: { status: 410 } } } }
  - id: too-soon
    input: "{{url}}/"
    http:
      replies: [{ drop: true }, { body: long, cutAfter: 1 }]
      otherwise: { json: null }
      requests: [{}, { waited: { $min: 60 } }]
    expect: { value: null }
import:
  - files: data.json
    each: /{test}
    id: ${test.name}
    input: "{{url}}${test.path}"
    http:
      replies: ${test.replies}
      requests: [{ path: "${test.path}" }]
    expect: { matches: "${test.result}" }
