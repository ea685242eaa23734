// npm run example mcp
// Holds a real MCP server to memory.suite.yaml, over JSON-RPC and with no adapter.
import { fileURLToPath } from "node:url";
import { runExample } from "../../scripts/npm-example.ts";

process.exitCode = runExample(fileURLToPath(new URL(".", import.meta.url)));
