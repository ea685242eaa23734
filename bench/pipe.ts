// What the runner itself costs: many cases, one case, and several jobs.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Figure,
  faster,
  inProject,
  invigilRun,
  type Job,
  lastReport,
  peakOf,
  ratio,
  SCRATCH,
  sideBySide,
} from "./measure.ts";

export const TRIVIAL: readonly string[] = [process.execPath, inProject("bench/subjects/trivial.cjs")];

export const inputOf = (n: number): object => ({
  name: `item number ${n}`,
  size: n * 7,
  tags: ["red", "green"],
  ratio: 0.25,
});

/** With it, a case has about 430 bytes. */
const NOTE = "An input may hold a sentence or two of text beside its numbers, as those of most suites do. ".padEnd(
  108,
  ".",
);

/** Writes a suite, and the requests that they make. */
function writeSuite(count: number): string {
  const inputs = Array.from({ length: count }, (_, n) => ({ ...inputOf(n), note: NOTE }));
  const cases = inputs.map((input, n) =>
    JSON.stringify({ id: `group-${n % 100}/case-${n}`, input, expect: { value: input } }),
  );
  const head = '"format":"invigil/suite@1","name":"bench","kind":"echo"';
  writeFileSync(join(SCRATCH, `${count}.json`), `{${head},"cases":[\n${cases.join(",\n")}\n]}\n`);
  writeFileSync(
    join(SCRATCH, `${count}.jsonl`),
    inputs.map((input, n) => `${JSON.stringify({ id: n + 1, kind: "echo", input })}\n`).join(""),
  );
  return `${count}.json`;
}

export function throughput(): Figure[] {
  const [large, small] = [100_000, 10_000].map(
    (count): Job => ({ command: invigilRun(writeSuite(count), "--", ...TRIVIAL) }),
  ) as [Job, Job];
  const [alone, few, many] = sideBySide(7, { command: TRIVIAL, stdin: "100000.jsonl" }, small, large);
  const peak = peakOf("100,000 cases", large);
  assert.equal(lastReport().counts.pass, 100_000);
  return [
    ratio("100,000 cases in one file of 43 MB, beside the subject alone", many, alone),
    ratio("100,000 cases, beside 10,000", many, few),
    peak,
  ];
}

export function startup(): Figure[] {
  writeFileSync(
    join(SCRATCH, "1.yaml"),
    "format: invigil/suite@1\nname: bench\nkind: echo\ncases:\n  - { id: one, input: 1, expect: { value: 1 } }\n",
  );
  const run = (suite: string): Job => ({ command: invigilRun(suite, "--", ...TRIVIAL) });
  const [bare, json, yaml] = sideBySide(
    41,
    { command: [process.execPath, "-e", "0"] },
    run(writeSuite(1)),
    run("1.yaml"),
  );
  return [
    ratio("one case in JSON, beside node -e 0", json, bare),
    ratio("one case in YAML, beside node -e 0", yaml, bare),
  ];
}

export function jobs(): Figure[] {
  const suite = writeSuite(1000);
  const run = (count: string): Job => ({ command: invigilRun(suite, "--jobs", count, "--", ...TRIVIAL, "5") });
  const [one, two] = sideBySide(3, run("1"), run("2"));
  return [faster("1,000 cases of 5 ms, --jobs 2 beside --jobs 1", two, one)];
}
