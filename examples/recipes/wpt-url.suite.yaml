format: invigil/suite@1
name: wpt-url
import:
  - files: tests/wpt/urltestdata.json
    each: /{t}
    where: { t: { type: object } }
    id: parse/${t.input} against ${t.base}
    idSuffix: input
    kind: parse
    input: { url: "${t.input}", base: "${t.base}" }
    expect:
      - { where: { t.failure: true }, error: true }
      - includes:
          { href: "${t.href}", protocol: "${t.protocol}", username: "${t.username}", password: "${t.password}",
            host: "${t.host}", hostname: "${t.hostname}", port: "${t.port}", pathname: "${t.pathname}",
            search: "${t.search}", hash: "${t.hash}", origin: "${t.origin?}", searchParams: "${t.searchParams?}" }
  - files: tests/wpt/setters_tests.json
    each: /{setter}/{t}
    where: { key.setter: { not: comment } }
    id: set/${key.setter}/${t.href} to ${t.new_value}
    idSuffix: input
    kind: set
    input: { url: "${t.href}", setter: "${key.setter}", value: "${t.new_value}" }
    expect: { includes: "${t.expected}" }
