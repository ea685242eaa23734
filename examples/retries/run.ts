// npm run example retries [OPTION…]
// Holds three HTTP clients to spec.md, and writes reports and a page to out/retries. Options go to `invigil run`.
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { pythonEnv } from "../../scripts/python-env.ts";
import { VALIDATORS } from "../json-schema/validators.ts";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const options = process.argv.slice(2);
const isGiven = (flag: string): boolean => options.some((option) => option.split("=")[0] === flag);
const env = { ...process.env };

const subjects = ["got"];
for (const [name, { installed, needs }] of [
  ["urllib3", VALIDATORS.python],
  ["go-retryablehttp", VALIDATORS.go],
] as const) {
  if (installed()) subjects.push(name);
  else console.error(`Left out ${name}: it needs ${needs}.`);
}
if (subjects.includes("urllib3")) env.VIRTUAL_ENV = dirname(dirname(pythonEnv(here("python/requirements.txt"))));

const out = here("../../out/retries");
const args = [
  ...(isGiven("--subject") ? [] : subjects.flatMap((name) => ["--subject", name])),
  ...(isGiven("--out") ? [] : ["--out", out]),
  ...(isGiven("--html") ? [] : ["--html", join(out, "index.html")]),
];
const { status } = spawnSync(
  process.execPath,
  [here("../../dist/invigil.cjs"), "run", "--config", here("invigil.yaml"), ...args, ...options],
  { env, stdio: "inherit" },
);
process.exitCode = status ?? 2;
