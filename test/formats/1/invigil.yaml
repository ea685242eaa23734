format: invigil/config@1
suites: [{ suite: suite.yaml, root: . }]
subjects:
  echo:
    build: node --version
    command: [invigil, serve, adapter.js]
    cwd: .
    env: { REFUSAL: Nothing }
    gaps: gaps.yaml
    errors: { Nothing: Empty }
    transport: lines
    version: "1"
    suites: [suite.yaml]
    jobs: 2
    timeout: 60
    startTimeout: 60
