// A million cases imported from JSON Lines, and their reports.
import assert from "node:assert/strict";
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Figure, inProject, type Job, peakOf, ratio, readScratch, SCRATCH, sideBySide } from "./measure.ts";
import { inputOf, TRIVIAL } from "./pipe.ts";

const [CASES, BATCH] = [1_000_000, 10_000];
const FOLDER = "million";

const invigil = (...args: string[]): Job => ({ command: [process.execPath, inProject("dist/invigil.cjs"), ...args] });
const failing = (job: Job): Job => ({ ...job, statuses: [1] });
const run = (suite: string, report: string, ...flags: string[]): Job =>
  invigil("run", suite, "--report", `${FOLDER}/${report}`, ...flags, "--", ...TRIVIAL);

function writeLines(file: string, line: (n: number) => object): void {
  writeFileSync(join(SCRATCH, file), "");
  for (let start = 0; start < CASES; start += BATCH) {
    const lines = Array.from({ length: BATCH }, (_, n) => `${JSON.stringify(line(start + n))}\n`);
    appendFileSync(join(SCRATCH, file), lines.join(""));
  }
}

/** Every case expects this of its record. */
function writeSuite(file: string, expected: string): string {
  const bound = (field: string): string => `\${record.${field}}`;
  const rule = { files: "million.jsonl", each: "/{record}", id: bound("id"), input: bound("input") };
  const suite = { format: "invigil/suite@1", name: "million", kind: "echo" };
  writeFileSync(
    join(SCRATCH, file),
    JSON.stringify({ ...suite, import: [{ ...rule, expect: { value: bound(expected) } }] }),
  );
  return file;
}

export function million(): Figure[] {
  writeLines("million.jsonl", (n) => ({ id: `group-${n % 100}/case-${n}`, input: inputOf(n), output: inputOf(n) }));
  writeLines("million.requests", (n) => ({ id: n + 1, kind: "echo", input: inputOf(n) }));
  const [right, wrong] = [writeSuite("right.json", "output"), writeSuite("wrong.json", "output.tags")];
  const peak = (work: string, job: Job, says: string): Figure => {
    const figure = peakOf(work, job);
    assert.ok(readScratch("stdout.txt").includes(says), `${work}: it did not print "${says}"`);
    return figure;
  };
  try {
    const [alone, ours] = sideBySide(3, { command: TRIVIAL, stdin: "million.requests" }, run(right, "right.json"));
    const shards = ["1/2", "2/2"].map((shard, at) => failing(run(wrong, `shards/${at}.json`, "--shard", shard)));
    sideBySide(1, ...shards);
    const [all, merged] = [`${FOLDER}/wrong.json`, `${FOLDER}/merged.json`];
    return [
      ratio("a million cases, beside the subject alone", ours, alone),
      peak("a million cases", run(right, "right.json"), "1,000,000 pass"),
      peak("a million that all fail", failing(run(wrong, "wrong.json")), "1,000,000 fail"),
      peak("merge of their two shards", invigil("merge", `${FOLDER}/shards`, "--out", merged), "1,000,000 fail"),
      peak("diff of two such reports", invigil("diff", all, merged), "No case differs"),
      peak("verify of one, with its suite", invigil("verify", all, "--suite", wrong), "is of this suite"),
    ];
  } finally {
    for (const name of [FOLDER, "million.jsonl", "million.requests"])
      rmSync(join(SCRATCH, name), { recursive: true, force: true });
  }
}
