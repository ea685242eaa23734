# yaml-language-server: $schema=../../schemas/config.schema.json
format: invigil/config@1
suites: [retries.suite.yaml]
subjects:
  got:
    command: invigil serve typescript/adapter.ts
    gaps: typescript/gaps.yaml
  urllib3:
    command: invigil serve python/adapter.py
    gaps: python/gaps.yaml
  go-retryablehttp:
    cwd: go
    build: go build -buildvcs=false -o target/ .
    command: ./target/adapter
    gaps: go/gaps.yaml
