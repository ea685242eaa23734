# yaml-language-server: $schema=../../schemas/config.schema.json
format: invigil/config@1
suites: [openfeature.suite.mjs]
subjects:
  javascript:
    command: invigil serve adapter.mjs
    gaps: javascript.gaps.yaml
  python:
    command: invigil serve adapter.py
    gaps: python.gaps.yaml
