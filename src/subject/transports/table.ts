// Every transport, under the name that --transport and a config take. Their choices are derived from this table.
export { command } from "./command/transport.ts";
export { exec } from "./exec.ts";
export { http } from "./http/transport.ts";
export { jsonrpc, lsp } from "./jsonrpc/transport.ts";
export { lines } from "./lines/transport.ts";
