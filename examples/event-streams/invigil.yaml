# yaml-language-server: $schema=../../schemas/config.schema.json
format: invigil/config@1
suites: [event-streams.suite.yaml]
subjects:
  eventsource:
    command: invigil serve adapter.mjs
    env: { CLIENT: eventsource }
    gaps: eventsource.gaps.yaml
  launchdarkly-js:
    command: invigil serve adapter.mjs
    env: { CLIENT: launchdarkly-eventsource }
    gaps: launchdarkly-js.gaps.yaml
  launchdarkly-python:
    command: invigil serve adapter.py
    gaps: launchdarkly-python.gaps.yaml
