// Every transport, under the name that --transport and a config take. Their choices are derived from this table.
export { exec } from "./exec.ts";
export { lines } from "./lines/transport.ts";
