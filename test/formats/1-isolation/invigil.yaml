format: invigil/config@1
suites: [suite.yaml]
subjects:
  store:
    command: [node, adapter.js]
    env: { DATA_FILE: "{{folder}}/store.json" }
    isolate: process
