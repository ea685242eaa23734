// npm run example posthog [CHECKOUT] [-- OPTION…]
// Holds PostHog's Python and Node.js SDKs to its contract in one run. Options go to `invigil run`.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { installPackages } from "../../scripts/npm-example.ts";
import { pythonEnv } from "../../scripts/python-env.ts";
import { writeAtomically } from "../../src/files/write-atomically.ts";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const options = process.argv.slice(2);
const given = options[0]?.startsWith("-") ? undefined : options.shift();
const corpora = process.env.INVIGIL_CORPORA ?? here("../../../shared/corpora");
const root = resolve(process.env.INIT_CWD ?? ".", given ?? join(corpora, "posthog"));

if (!existsSync(join(root, "contracts"))) {
  console.error(`${given ?? "The first argument"} must be a checkout of PostHog/posthog-sdk-test-harness. To get one:

  git clone https://github.com/PostHog/posthog-sdk-test-harness ../posthog-harness
  git -C ../posthog-harness checkout 16a62daa
  npm run example posthog ../posthog-harness`);
  process.exit(2);
}

const subject = (name: string, ...adapter: string[]): object => ({
  command: ["invigil", "serve", ...adapter],
  gaps: here(`${name}.gaps.yaml`),
  // The Python SDK backs off for 7 s in all, which leaves little of the default on a busy machine.
  timeout: 30,
});

installPackages(here("."));
const out = here("../../out/posthog");
const config = join(out, "invigil.yaml");
mkdirSync(out, { recursive: true });
writeAtomically(
  config,
  stringify({
    format: "invigil/config@1",
    suites: [{ suite: here("posthog.suite.ts"), root }],
    subjects: {
      python: subject("python", "--python", pythonEnv(here("requirements.txt")), here("adapter.py")),
      node: subject("node", here("adapter.mjs")),
    },
    out: ".",
    html: "index.html",
  }),
);

const args = [here("../../dist/invigil.cjs"), "run", "--config", config, ...options];
process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 2;
