format: invigil/suite@1
name: quiet
kind: get
cases:
  - id: written
    input: /a?b=c+d
    http: { replies: [{}], requests: [{ target: "/a?b=c+d" }], quiet: 0.1 }
    expect: { value: 200 }
  - id: uncounted
    input: /a
    http: { replies: [{}, {}], requests: { $each: { method: GET } }, quiet: 0 }
    expect: { value: 200 }
import:
  - files: data.json
    each: /{t}
    input: ${t.path}
    http: { replies: [{}], quiet: "${t.quiet}" }
    expect: { value: 200 }
