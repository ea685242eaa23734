format: invigil/suite@1
name: jq
kind: filter
import:
  - files: tests/man.test
    comment: "#"
    regex: ^(?<program>.+)\n(?<input>.+)\n?(?<outputs>(?:.+\n?)*)
    each: /{test}
    id: ${test.program}
    idSuffix: input
    input:
      args: [-c, " ${test.program}"] # the space keeps a program such as -1 from being an option
      stdin: ${test.input}
      env: { PAGER: less }
    expect: { includes: { status: 0, stdout: "${test.outputs}" } }
    compare:
      numbers: double
      normalize: [{ at: /stdout, with: json-stream }]
