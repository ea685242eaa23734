import { execSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Installs the packages of an example that has a lock file of its own, unless they are there. */
export function installPackages(folder: string): void {
  const lock = readFileSync(join(folder, "package-lock.json"), "utf8");
  const stamp = join(folder, "node_modules/.installed-lock");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  execSync("npm ci --ignore-scripts --no-audit --no-fund --loglevel error", { cwd: folder, stdio: ["ignore", 2, 2] });
  writeFileSync(stamp, lock);
}

/** Runs the example's invigil.yaml, and gives the exit status. */
export function runExample(folder: string): number {
  installPackages(folder);
  const invigil = fileURLToPath(new URL("../dist/invigil.cjs", import.meta.url));
  const args = [invigil, "run", "--config", join(folder, "invigil.yaml")];
  return spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 2;
}
