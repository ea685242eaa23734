import type { Transport } from "../../subject.ts";
import { LinePool } from "./pool.ts";

export const lines: Transport = {
  conversations: true,
  dialects: true,
  processPerCase: false,
  restarts: true,
  adapter: true,
  open: (launch, jobs) => LinePool.open(launch, jobs),
};
