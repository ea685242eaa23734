// npm run example porting [FOLDER]
// Takes the steps of docs/guides/porting.md in a copy of this folder (out/porting), and stops if one ends unexpectedly.
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { pythonEnv } from "../../scripts/python-env.ts";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? here("../../out/porting"));
const VIRTUAL_ENV = dirname(dirname(pythonEnv(undefined)));
for (const name of ["python", "typescript"]) {
  cpSync(here(name), join(folder, name), { recursive: true });
}

function step(expected: number, args: string[], { cwd = ".", draft = false } = {}): void {
  const words = ["invigil", ...args].map((word) => (word.includes(" ") ? `"${word}"` : word));
  console.log(`\n$ ${draft ? "DRAFT=1 " : ""}${words.join(" ")}`);
  const { status } = spawnSync(process.execPath, [here("../../dist/invigil.cjs"), ...args], {
    cwd: join(folder, cwd),
    env: { ...process.env, VIRTUAL_ENV, DRAFT: draft ? "1" : "" },
    stdio: "inherit",
  });
  if (status === expected) return;
  console.error(`That should have ended with status ${expected}.`);
  process.exit(1);
}

const SUITE = "wording.suite.yaml";
const original = ["invigil", "serve", "python/adapter.py"];
const port = ["invigil", "serve", "typescript/adapter.ts"];
const gaps = ["--gaps", "typescript/gaps.yaml"];
const foundGaps = ["--gaps", "found.gaps.yaml"];
const both = [original, port].flatMap((command) => ["--subject", command.join(" ")]);

step(0, ["capture", "wording", "--out", "../calls", "--", "unittest"], { cwd: "python" });
step(0, ["record", SUITE, "--inputs", "calls", "--any-error", "--", ...original]);
step(0, ["run", SUITE, "--", ...port], { draft: true });
step(1, ["compare", SUITE, ...both, "--seed", "1", "--cases", "10000", "--out", "found.suite.yaml"], { draft: true });
step(0, ["record", "found.suite.yaml", "--any-error", "--", ...original]);
step(1, ["run", "found.suite.yaml", "--show", "0", "--", ...port], { draft: true });
step(0, ["gaps", "update", "found.suite.yaml", ...foundGaps, "--", ...port]);
step(0, ["run", "found.suite.yaml", ...foundGaps, "--", ...port]);
step(0, ["compare", SUITE, ...both, "--only-new", ...gaps, "--seed", "2", "--cases", "10000"]);
