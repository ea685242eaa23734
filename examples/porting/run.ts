// npm run example porting [FOLDER]
// Takes the steps of docs/porting.md in a copy of this folder (out/porting), and stops if one ends unexpectedly.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PYTHON } from "../../scripts/python-env.ts";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? here("../../out/porting"));
for (const name of ["capture.py", "wording.suite.yaml", "python", "typescript"]) {
  cpSync(here(name), join(folder, name), { recursive: true });
}

function step(expected: number, [program, ...args]: [string, ...string[]], { cwd = ".", draft = false } = {}): void {
  const words = [program, ...args].map((word) => (word.includes(" ") ? `"${word}"` : word));
  console.log(`\n$ ${draft ? "DRAFT=1 " : ""}${words.join(" ")}`);
  const isInvigil = program === "invigil";
  const { status, error } = spawnSync(
    isInvigil ? process.execPath : program,
    isInvigil ? [here("../../dist/invigil.cjs"), ...args] : args,
    { cwd: join(folder, cwd), env: { ...process.env, DRAFT: draft ? "1" : "" }, stdio: "inherit" },
  );
  if (status === expected) return;
  console.error(error ? `${program} could not be started.` : `That should have ended with status ${expected}.`);
  process.exit(1);
}

const SUITE = "wording.suite.yaml";
const original = [PYTHON, "python/adapter.py"];
const port = ["invigil", "serve", "typescript/adapter.ts"];
const both = [original, port].flatMap((command) => ["--subject", command.join(" ")]);

step(0, [PYTHON, "../capture.py", "wording", "../calls", "unittest"], { cwd: "python" });
for (const file of readdirSync(join(folder, "calls")).sort()) {
  step(0, ["invigil", "record", SUITE, "--inputs", `calls/${file}`, "--kind", parse(file).name, "--", ...original]);
}
step(0, ["invigil", "run", SUITE, "--", ...port], { draft: true });
step(1, ["invigil", "compare", SUITE, ...both, "--seed", "1", "--out", "found.suite.yaml"], { draft: true });
step(0, ["invigil", "record", "found.suite.yaml", "--", ...original]);
step(1, ["invigil", "run", "found.suite.yaml", "--show", "0", "--", ...port], { draft: true });
step(0, ["invigil", "run", "found.suite.yaml", "--", ...port]);
step(0, ["invigil", "compare", SUITE, ...both, "--seed", "2"]);
