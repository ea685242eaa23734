# yaml-language-server: $schema=../../schemas/config.schema.json
format: invigil/config@1
suites: [memory.suite.yaml]
subjects:
  server-memory:
    transport: jsonrpc
    command: node node_modules/@modelcontextprotocol/server-memory/dist/index.js
    env: { MEMORY_FILE_PATH: "{{folder}}/memory.jsonl" }
    version: 2026.8.31
out: ../../out/mcp
html: ../../out/mcp/index.html
