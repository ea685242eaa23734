format: invigil/suite@1
name: publicsuffix
kind: registrable-domain
import:
  - files: tests/tests.txt
    comment: //
    regex: ^(?<host>\S+) (?<domain>\S+)$
    each: /{line}
    id: ${line.host}
    input: ${line.host | yaml}
    expect: { value: "${line.domain | yaml}" }
