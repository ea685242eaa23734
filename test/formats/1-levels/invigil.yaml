format: invigil/config@1
suites: [suite.yaml]
strict: true
subjects:
  strict: { command: node adapter.js }
  lenient: { command: node adapter.js, strict: false }
