# yaml-language-server: $schema=../../schemas/config.schema.json
format: invigil/config@1
suites: [pep440.suite.yaml]
subjects:
  packaging:
    command: invigil serve adapter.py
  pep440:
    command: invigil serve adapter.mjs
    gaps: gaps.yaml
