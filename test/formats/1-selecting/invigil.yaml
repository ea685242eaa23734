format: invigil/config@1
suites:
  - { suite: suite.yaml, exclude: [drafts/**], excludeTag: [slow] }
subjects:
  echo:
    command: invigil serve adapter.js
