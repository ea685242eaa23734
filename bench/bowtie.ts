// JSON Schema 2020-12 with Python's jsonschema: Invigil beside Bowtie, both on one interpreter and one copy of the library.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Python } from "../scripts/python.ts";
import { CACHE, pythonEnv } from "../scripts/python-env.ts";
import { type Figure, faster, inProject, invigilRun, lastReport, readScratch, sideBySide } from "./measure.ts";

/** Bowtie needs Python 3.13. */
function newPython(): Python {
  const folder = join(CACHE, "python3.13");
  if (!existsSync(folder))
    execFileSync("micromamba", ["create", "-qy", "-p", folder, "-c", "conda-forge", "python=3.13"]);
  return { executable: join(folder, "bin/python"), minor: 13 };
}

interface BowtieLine {
  readonly seq?: number;
  readonly case?: {
    readonly description: string;
    readonly tests: readonly { readonly description: string; readonly valid: boolean }[];
  };
  readonly implementation?: string;
  readonly results?: readonly { readonly valid?: boolean }[];
}

/** Each test as "group/test: passed", sorted. Bowtie's output doesn't name a test's file. */
function bowtieVerdicts(output: string): string[] {
  const lines = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as BowtieLine);
  const results = new Map(lines.filter((line) => line.implementation).map((line) => [line.seq, line.results]));
  return lines
    .flatMap(
      ({ seq, case: group }) =>
        group?.tests.map(
          (test, at) => `${group.description}/${test.description}: ${results.get(seq)?.[at]?.valid === test.valid}`,
        ) ?? [],
    )
    .sort();
}

export function bowtie(corpora: string): Figure[] {
  const python = pythonEnv(inProject("bench/bowtie/requirements.txt"), newPython());
  const root = join(corpora, "json-schema");
  const [theirs, ours] = sideBySide(
    5,
    {
      command: [python, "-m", "bowtie", "suite", "-i", "direct:python-jsonschema", join(root, "tests/draft2020-12")],
      stdout: "bowtie.jsonl",
      statuses: [0, 65],
    },
    {
      command: invigilRun(
        "json-schema",
        "--root",
        root,
        "--",
        "invigil",
        "serve",
        `--python=${python}`,
        inProject("examples/json-schema/python/adapter.py"),
      ),
      statuses: [0, 1],
    },
  );
  const { results, counts } = lastReport();
  const verdicts = results.map(({ id, verdict }) => `${id.slice(id.indexOf("/") + 1)}: ${verdict === "pass"}`);
  assert.deepEqual(verdicts.sort(), bowtieVerdicts(readScratch("bowtie.jsonl")));
  return [faster(`JSON Schema beside Bowtie (the same ${counts.pass} of ${results.length} pass)`, ours, theirs)];
}
