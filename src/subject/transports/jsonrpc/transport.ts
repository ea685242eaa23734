import { mistakeFinder } from "../../input-form.ts";
import type { Transport } from "../../subject.ts";
import type { Framing } from "./framing.ts";
import { receivesLike, stepIn } from "./input.ts";

/** JSON-RPC 2.0 on stdio. */
const framedBy = (loadFraming: () => Promise<Framing>): Transport => ({
  conversations: true,
  dialects: false,
  processPerCase: true,
  restarts: true,
  adapter: false,
  inputMistake: mistakeFinder(stepIn),
  waitsLike: receivesLike,
  open: async (launch, jobs) => (await import("./attempts.ts")).connectServers(launch, jobs, await loadFraming()),
});

/** As MCP servers speak it. */
export const jsonrpc: Transport = framedBy(async () => (await import("./framing.ts")).lineFraming);
/** As language servers speak it. */
export const lsp: Transport = framedBy(async () => (await import("./header-framing.ts")).headerFraming);
