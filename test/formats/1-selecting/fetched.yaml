format: invigil/config@1
suites:
  - suite: toml
    root: { git: ../toml-test, commit: d168c2a4f539a5219c804055af1600b8cf9ca6d7 }
subjects:
  decoder:
    command: ./decoder
