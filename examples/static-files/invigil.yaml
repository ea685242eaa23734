# yaml-language-server: $schema=../../schemas/config.schema.json
format: invigil/config@1
suites: [static-files.suite.yaml]
subjects:
  http-server:
    transport: http
    command: node node_modules/http-server/bin/http-server site -a 127.0.0.1 --silent
    version: 14.1.1
    gaps: http-server.gaps.yaml
  sirv:
    transport: http
    command: node node_modules/sirv-cli/bin.js site --etag --quiet
    env: { HOST: 127.0.0.1 }
    version: 3.0.1
    gaps: sirv.gaps.yaml
out: ../../out/static-files
html: ../../out/static-files/index.html
