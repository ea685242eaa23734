// npm run example openfeature [CHECKOUT]
// Holds OpenFeature's JavaScript and Python SDKs to its scenarios, and shows how each stands on each rule of its spec.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { installPackages } from "../../scripts/npm-example.ts";
import { pythonEnv } from "../../scripts/python-env.ts";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const given = process.argv[2];
const corpora = process.env.INVIGIL_CORPORA ?? here("../../../shared/corpora");
const root = resolve(process.env.INIT_CWD ?? ".", given ?? join(corpora, "openfeature"));

if (!existsSync(join(root, "specification.json"))) {
  console.error(`${given ?? "The first argument"} must be a checkout of open-feature/spec. To get one:

  git clone https://github.com/open-feature/spec ../openfeature-spec
  git -C ../openfeature-spec checkout 6fd4d54
  npm run example openfeature ../openfeature-spec`);
  process.exit(2);
}

installPackages(here("."));
const env = { ...process.env, VIRTUAL_ENV: dirname(dirname(pythonEnv(here("requirements.txt")))) };
const out = here("../../out/openfeature");
const invigil = (...args: string[]): number =>
  spawnSync(process.execPath, [here("../../dist/invigil.cjs"), ...args, "--root", root], { env, stdio: "inherit" })
    .status ?? 2;

process.exitCode = Math.max(
  invigil("run", "--config", here("invigil.yaml"), "--out", out),
  invigil("coverage", here("openfeature.suite.mjs"), out, "--html", join(out, "index.html")),
);
