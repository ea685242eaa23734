// The last release, for the lines that are held beside it.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdtempSync, renameSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "../scripts/python-env.ts";
import { inProject } from "./measure.ts";

/** Version 0.2.0. */
const COMMIT = "e07164b";

/** The path of that release's `invigil`, which is built from the repository's history on first use. */
export function releaseProgram(): string {
  const folder = join(CACHE, `release-${COMMIT}`);
  if (!existsSync(folder)) {
    const cwd = mkdtempSync(`${folder}.`);
    const input = execFileSync("git", ["archive", COMMIT], { cwd: inProject("."), maxBuffer: Infinity });
    execFileSync("tar", ["-x"], { cwd, input });
    execSync("npm run setup", { cwd, stdio: "pipe" });
    renameSync(cwd, folder);
  }
  return join(folder, "dist/invigil.cjs");
}
