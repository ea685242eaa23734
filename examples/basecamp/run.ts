// npm run example basecamp [CHECKOUT] [-- OPTION…]
// Holds Basecamp's Python and TypeScript SDKs to its conformance tests in one run. Options go to `invigil run`.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { pythonEnv } from "../../scripts/python-env.ts";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const options = process.argv.slice(2);
const given = options[0]?.startsWith("-") ? undefined : options.shift();
const corpora = process.env.INVIGIL_CORPORA ?? here("../../../shared/corpora");
const root = resolve(process.env.INIT_CWD ?? ".", given ?? join(corpora, "basecamp"));

if (!existsSync(join(root, "conformance/tests"))) {
  console.error(`${given ?? "The first argument"} must be a checkout of basecamp/basecamp-sdk. To get one:

  git clone --branch v0.7.3 https://github.com/basecamp/basecamp-sdk ../basecamp-sdk
  npm run example basecamp ../basecamp-sdk`);
  process.exit(2);
}

const subject = (name: string, ...adapter: string[]): object => ({
  command: ["invigil", "serve", ...adapter],
  gaps: here(`${name}.gaps.yaml`),
  // The Python SDK backs off for 7 s in all, which leaves little of the default on a busy machine.
  timeout: 30,
});

const out = here("../../out/basecamp");
const config = join(out, "invigil.yaml");
mkdirSync(out, { recursive: true });
writeFileSync(
  config,
  stringify({
    format: "invigil/config@1",
    suites: [{ suite: here("basecamp.suite.ts"), root }],
    subjects: {
      python: subject("python", "--python", pythonEnv(here("requirements.txt")), here("adapter.py")),
      typescript: subject("typescript", here("adapter.ts")),
    },
    out: ".",
    html: "index.html",
  }),
);

const args = [here("../../dist/invigil.cjs"), "run", "--config", config, ...options];
process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 2;
