format: invigil/config@1
suites: [suite.yaml]
subjects:
  echo: { command: node adapter.js, gaps: [common.yaml, own.yaml] }
