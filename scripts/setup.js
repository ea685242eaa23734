// Installs the locked dependencies if they are missing or out of date, and builds. Needs nothing but Node.js.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const lock = readFileSync("package-lock.json", "utf8");
const installed = "node_modules/.installed-lock.json";
if (!existsSync(installed) || readFileSync(installed, "utf8") !== lock) {
  run("npm ci --include=dev --ignore-scripts");
  writeFileSync(installed, lock);
}
run("npm run --silent build");
