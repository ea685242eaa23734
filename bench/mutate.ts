// The time for each mutant of smol-toml's util.js: `invigil mutate`, beside Stryker's command runner around `invigil run`.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { MutationTestResult } from "mutation-testing-report-schema";
import { setUp } from "../examples/mutation/libraries.ts";
import { CACHE } from "../scripts/python-env.ts";
import { type Figure, inProject, ratio, readScratch, SCRATCH, secondsFor, sideBySide } from "./measure.ts";

const STRYKER = "9.6.1";
const SOURCE = "library/dist/util.js";

function installStryker(): string {
  const folder = join(CACHE, `stryker-${STRYKER}`);
  const program = join(folder, "node_modules/@stryker-mutator/core/bin/stryker.js");
  if (existsSync(program)) return program;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ dependencies: { "@stryker-mutator/core": STRYKER } }));
  execSync("npm install --ignore-scripts --no-audit --no-fund --loglevel error", { cwd: folder, stdio: "pipe" });
  return program;
}

/** How many mutants a report has, once it is seen that the suite tells them apart. */
function mutantsIn(report: string): number {
  const { files } = JSON.parse(readScratch(report)) as MutationTestResult;
  const statuses = Object.values(files).flatMap(({ mutants }) => mutants.map(({ status }) => status));
  assert(statuses.includes("Killed") && statuses.includes("Survived"), `${report} must have kills and survivors`);
  return statuses.length;
}

export function mutate(corpora: string): Figure[] {
  const cwd = join(SCRATCH, "mutate");
  setUp("smol-toml", cwd, corpora);
  // Stryker mutates nothing in node_modules, and in place it keeps the link that leads here.
  const installed = join(cwd, "node_modules/smol-toml");
  renameSync(installed, join(cwd, "library"));
  symlinkSync(join(cwd, "library"), installed, "junction");
  const invigil = [process.execPath, inProject("dist/invigil.cjs")];
  // Stryker needs a run that is green before any mutant.
  secondsFor({ cwd, command: [...invigil, "gaps", "update", "--gaps", "gaps.yaml"] });
  const stryker = {
    testRunner: "command",
    commandRunner: { command: `${invigil.map((word) => `"${word}"`).join(" ")} run --gaps gaps.yaml` },
    mutate: [SOURCE],
    inPlace: true,
    concurrency: 2,
    reporters: ["json"],
    jsonReporter: { fileName: join(SCRATCH, "stryker.json") },
  };
  writeFileSync(join(cwd, "stryker.config.json"), JSON.stringify(stryker));
  const flags = ["--source", SOURCE, "--gaps", "gaps.yaml", "--cases", "0", "--jobs", "2", "--json"];
  const [ours, theirs] = sideBySide(
    1,
    { cwd, command: [...invigil, "mutate", ...flags], stdout: "mutate.json" },
    { cwd, command: [process.execPath, installStryker(), "run"] },
  );
  const [our, their] = [mutantsIn("mutate.json"), mutantsIn("stryker.json")];
  return [ratio(`Each of ${our} mutants, beside each of Stryker's ${their}`, ours / our, theirs / their)];
}
