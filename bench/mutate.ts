// `invigil mutate` on smol-toml: one file beside Stryker's command runner around `invigil run`, and all beside the last release.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { MutantResult, MutationTestResult } from "mutation-testing-report-schema";
import { LIBRARIES, type Library, setUp } from "../examples/mutation/libraries.ts";
import { CACHE } from "../scripts/python-env.ts";
import { type Figure, inProject, type Job, ratio, readScratch, SCRATCH, secondsFor, sideBySide } from "./measure.ts";
import { releaseProgram } from "./release.ts";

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

/** A report's mutants, once it is seen that the suite tells them apart. */
function mutantsIn(report: string): MutantResult[] {
  const { files } = JSON.parse(readScratch(report)) as MutationTestResult;
  const all = Object.values(files).flatMap(({ mutants }) => mutants);
  const statuses = all.map(({ status }) => status);
  assert(statuses.includes("Killed") && statuses.includes("Survived"), `${report} must have kills and survivors`);
  return all;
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
  const [our, their] = [mutantsIn("mutate.json").length, mutantsIn("stryker.json").length];
  return [ratio(`Each of ${our} mutants, beside each of Stryker's ${their}`, ours / our, theirs / their)];
}

/** What `npm run example mutation smol-toml` runs, with this program and the adapter's library that came with it. */
function wholeJob(name: string, program: string, corpora: string): Job {
  const cwd = join(SCRATCH, name);
  setUp("smol-toml", cwd, corpora, dirname(dirname(program)));
  const { flags } = LIBRARIES["smol-toml"] as Library;
  const command = [process.execPath, program, "mutate", ...flags, "--seed", "1", "--json"];
  return { cwd, command, stdout: `${name}.json`, statuses: [0, 1] };
}

const holesAmong = (mutants: readonly MutantResult[]): string[] =>
  mutants.flatMap((mutant) => ("hole" in mutant ? mutant.id : []));

export function mutateWhole(corpora: string): Figure[] {
  const [ours, theirs] = sideBySide(
    1,
    wholeJob("mutate-whole", inProject("dist/invigil.cjs"), corpora),
    wholeJob("mutate-release", releaseProgram(), corpora),
  );
  const [our, their] = [mutantsIn("mutate-whole.json"), mutantsIn("mutate-release.json")];
  assert.equal(our.length, their.length, `there are ${our.length} mutants, and the release has ${their.length}`);
  const [found, earlier] = [holesAmong(our), holesAmong(their)];
  const differences = [
    ...found.filter((id) => !earlier.includes(id)).map((id) => `only this build finds ${id}`),
    ...earlier.filter((id) => !found.includes(id)).map((id) => `only the release finds ${id}`),
  ];
  const figure = ratio(`${our.length} mutants with ${found.length} holes, beside the last release`, ours, theirs);
  assert(differences.length === 0, [`the holes differ, at ${figure.measured}`, ...differences].join("\n"));
  return [figure];
}
