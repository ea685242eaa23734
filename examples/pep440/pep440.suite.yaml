# yaml-language-server: $schema=../../schemas/suite.schema.json
format: invigil/suite@1
name: pep440
inputSchemas:
  order:
    required: [a, b]
    properties: { a: { type: string }, b: { type: string } }
    additionalProperties: false
  satisfies:
    required: [version, range]
    properties: { version: { type: string }, range: { type: string } }
    additionalProperties: false
cases:
  - { id: normalize/release, kind: normalize, input: "3.14.1", expect: { value: "3.14.1" } }
  - { id: normalize/prefix, kind: normalize, input: "v2.07", expect: { value: "2.7" } }
  - { id: normalize/epoch, kind: normalize, input: "2!1.5", expect: { value: "2!1.5" } }
  - { id: normalize/alpha, kind: normalize, input: "1.4-ALPHA.2", expect: { value: "1.4a2" } }
  - { id: normalize/preview, kind: normalize, input: "5.0preview", expect: { value: "5.0rc0" } }
  - { id: normalize/post, kind: normalize, input: "1.4-3", expect: { value: "1.4.post3" } }
  - { id: normalize/every-part, kind: normalize, input: "1!2.3b4.rev5_dev6", expect: { value: "1!2.3b4.post5.dev6" } }
  - { id: normalize/local, kind: normalize, input: "0.9+build.7", expect: { value: "0.9+build.7" } }
  - { id: normalize/padded, kind: normalize, input: " 8.1 ", expect: { value: "8.1" } }
  - { id: normalize/no-release, kind: normalize, input: "rc1", expect: { error: true } }
  - { id: order/numeric, kind: order, input: { a: "1.9", b: "1.10" }, expect: { value: -1 } }
  - { id: order/zeros, kind: order, input: { a: "2.0.0", b: "2" }, expect: { value: 0 } }
  - { id: order/pre, kind: order, input: { a: "3.0", b: "3.0rc2" }, expect: { value: 1 } }
  - { id: order/dev, kind: order, input: { a: "3.0.dev4", b: "3.0a1" }, expect: { value: -1 } }
  - { id: order/post, kind: order, input: { a: "3.0.post1", b: "3.0" }, expect: { value: 1 } }
  - { id: order/epoch, kind: order, input: { a: "1!0.1", b: "9.9" }, expect: { value: 1 } }
  - { id: order/local, kind: order, input: { a: "1.2+x.3", b: "1.2+x.12" }, expect: { value: -1 } }
  - { id: satisfies/between, kind: satisfies, input: { version: "1.6", range: ">=1.2,<2" }, expect: { value: true } }
  - { id: satisfies/compatible, kind: satisfies, input: { version: "2.4", range: "~=2.3.1" }, expect: { value: false } }
  - { id: satisfies/wildcard, kind: satisfies, input: { version: "4.1.7", range: "==4.1.*" }, expect: { value: true } }
  - { id: satisfies/excluded, kind: satisfies, input: { version: "4.2", range: "!=4.2.0" }, expect: { value: false } }
  - { id: satisfies/pre, kind: satisfies, input: { version: "5.1b2", range: "<=5.1" }, expect: { value: true } }
  - { id: satisfies/post, kind: satisfies, input: { version: "5.1.post2", range: ">5.1" }, expect: { value: false } }
