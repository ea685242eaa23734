// npm run example recipes [NAME [CHECKOUT]]
// Runs the suites of docs/reference/recipes.md on real libraries. It exits 0, though some fail a few cases.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { findPython } from "../../scripts/python.ts";
import { flagsOf, RECIPES, SELF_CONTAINED, suiteOf } from "./recipes.ts";

const here = fileURLToPath(new URL(".", import.meta.url));
const project = join(here, "../..");
const corpora = resolve(process.env.INVIGIL_CORPORA ?? join(project, "../shared/corpora"));

const [only, checkout] = process.argv.slice(2);
if (only !== undefined && !Object.hasOwn(RECIPES, only)) {
  console.error(`Usage: npm run example recipes [${Object.keys(RECIPES).join("|")} [CHECKOUT]]`);
  process.exit(2);
}

for (const [name, command] of Object.entries(RECIPES).filter(([each]) => each === (only ?? each))) {
  const usual = SELF_CONTAINED.includes(name) ? here : join(corpora, name);
  const root = resolve(process.env.INIT_CWD ?? ".", checkout ?? usual);
  if (only === undefined && !existsSync(root)) {
    console.log(`To run ${name} too, name its checkout: npm run example recipes ${name} FOLDER`);
    continue;
  }
  if (only === undefined && name === "jq" && spawnSync("jq", ["--version"]).error) {
    console.log("To run jq too, put it on PATH.");
    continue;
  }
  if (only === undefined && ["language-server", "oauth"].includes(name) && findPython() === undefined) {
    console.log(`To run ${name} too, install Python 3.11 or later.`);
    continue;
  }
  const args = ["run", suiteOf(name), ...flagsOf(name), "--root", root, "--show", "2", "--", ...command()];
  const { status } = spawnSync(process.execPath, [join(project, "dist/invigil.cjs"), ...args], { stdio: "inherit" });
  if (status !== 0 && status !== 1) process.exitCode = 2;
}
