// npm run example pep440 [SEED…]
// Gates Python's packaging against npm's @renovatebot/pep440: green under the accepted differences, and red for a
// planted bug that the suite misses.
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { installPackages } from "../../scripts/npm-example.ts";
import { pythonEnv } from "../../scripts/python-env.ts";

const folder = fileURLToPath(new URL(".", import.meta.url));
installPackages(folder);
const VIRTUAL_ENV = dirname(dirname(pythonEnv(join(folder, "requirements.txt"))));

function invigil(expected: number, args: readonly string[], { planted = false } = {}): void {
  console.log(`\n$ ${planted ? "PLANTED=1 " : ""}invigil ${args.join(" ")}`);
  const { status } = spawnSync(process.execPath, [join(folder, "../../dist/invigil.cjs"), ...args], {
    cwd: folder,
    env: { ...process.env, VIRTUAL_ENV, PLANTED: planted ? "1" : "" },
    stdio: "inherit",
  });
  if (status === expected) return;
  console.error(`That should have ended with status ${expected}.`);
  process.exitCode = 1;
}

const gate = (seed: string): string[] => ["compare", "--only-new", "--cases", "10000", "--seed", seed];

invigil(0, ["run"]);
for (const seed of process.argv.length > 2 ? process.argv.slice(2) : ["1"]) invigil(0, gate(seed));
invigil(0, ["run"], { planted: true });
invigil(1, gate("1"), { planted: true });
