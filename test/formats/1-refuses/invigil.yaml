format: invigil/config@1
suites: [json.suite.yaml, folders.suite.yaml]
subjects:
  filter:
    command: node filter.cjs
    transport: exec
    refuses: [SyntaxError]
    suites: [json.suite.yaml]
  tool:
    command: node tool.cjs
    transport: command
    refuses: RangeError
    suites: [folders.suite.yaml]
