import { basename } from "node:path";
import { shownPath } from "../documents/files.ts";
import type { Rerun } from "../render/rerun.ts";

export function rerunOf(before: readonly string[], after: readonly string[]): Rerun {
  return { program: invocation(), before, after, windows: process.platform === "win32" };
}

/** How this program is started again from the same shell. */
function invocation(): string[] {
  const script = process.argv[1] as string;
  if (/node_modules[\\/]/.test(script) && process.env.npm_command !== undefined) return ["npx", "invigil"];
  if (basename(script) !== "invigil") return ["node", shownPath(script)];
  return script.includes("node_modules") ? ["npx", "invigil"] : ["invigil"];
}
