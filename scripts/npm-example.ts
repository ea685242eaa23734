import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { InvigilError } from "../src/errors.ts";

/** Installs the packages of an example that has a lock file of its own, unless they are there. */
export function installPackages(folder: string): void {
  const lock = readFileSync(join(folder, "package-lock.json"), "utf8");
  const stamp = join(folder, "node_modules/.installed-lock");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  console.error(`Installing the packages of ${relative(".", folder)}`);
  const command = "npm ci --ignore-scripts --no-audit --no-fund --loglevel error";
  if (spawnSync(command, { shell: true, cwd: folder, stdio: ["ignore", 2, 2] }).status !== 0)
    throw new InvigilError("npm failed, as it says above.");
  writeFileSync(stamp, lock);
}

/** Runs the example's invigil.yaml, and gives the exit status. */
export function runExample(folder: string): number {
  installPackages(folder);
  const invigil = fileURLToPath(new URL("../dist/invigil.cjs", import.meta.url));
  const args = [invigil, "run", "--config", join(folder, "invigil.yaml")];
  return spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 2;
}
