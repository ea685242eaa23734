// npm run example json-schema [CHECKOUT] [OPTION…]
// Holds five validators to the JSON Schema Test Suite in one run. Options go to `invigil run`.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { VALIDATORS } from "./validators.ts";

const project = fileURLToPath(new URL("../..", import.meta.url));
const options = process.argv.slice(2);
const given = options[0]?.startsWith("-") ? undefined : options.shift();
const corpora = process.env.INVIGIL_CORPORA ?? join(project, "../shared/corpora");
// npm starts a script in the project's folder, and tells it where the user was.
const root = resolve(process.env.INIT_CWD ?? ".", given ?? join(corpora, "json-schema"));

if (!existsSync(join(root, "tests/draft2020-12"))) {
  console.error(`${given ?? "The first argument"} must be a checkout of the JSON Schema Test Suite. To get one:

  git clone https://github.com/json-schema-org/JSON-Schema-Test-Suite
  npm run example json-schema JSON-Schema-Test-Suite`);
  process.exit(2);
}

const subjects: Record<string, { command: string[] }> = {};
for (const validator of Object.values(VALIDATORS)) {
  if (validator.installed()) {
    console.error(`Preparing ${validator.name}`);
    subjects[validator.name] = { command: validator.build() };
  } else {
    console.error(`Left out ${validator.name}: it needs ${validator.needs}.`);
  }
}

// The config is written, not kept in the repository, because its commands point into .cache.
const out = join(project, "out/json-schema");
const config = join(out, "invigil.yaml");
mkdirSync(out, { recursive: true });
writeFileSync(
  config,
  stringify({
    format: "invigil/config@1",
    suites: [{ suite: "json-schema", root }],
    subjects,
    out: ".",
    html: "index.html",
  }),
);

const cli = join(project, "dist/invigil.cjs");
const { status } = spawnSync(process.execPath, [cli, "run", "--config", config, ...options], { stdio: "inherit" });
// Status 1 says that some validator does not conform, which is what the example is here to show.
process.exitCode = status === 0 || status === 1 ? 0 : (status ?? 2);
