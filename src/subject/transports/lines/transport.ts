import type { Transport } from "../../subject.ts";
import { LinePool } from "./pool.ts";

export const lines: Transport = {
  help: "needs an adapter",
  conversations: true,
  dialects: true,
  processPerCase: false,
  restarts: true,
  plainBraces: true,
  adapter: true,
  open: (launch, jobs) => LinePool.open(launch, jobs),
};
