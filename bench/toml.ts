// TOML 1.0.0: Invigil beside toml-test, each with its default number of jobs.
import assert from "node:assert/strict";
import { join } from "node:path";
import { goDecoder, tomlTestCommand } from "../scripts/toml-test.ts";
import {
  type Figure,
  faster,
  inProject,
  invigilRun,
  type Job,
  lastReport,
  ratio,
  readScratch,
  sideBySide,
} from "./measure.ts";

/** Invigil's time and toml-test's, once it is seen that they fail the same number of cases. */
function times(
  rounds: number,
  corpora: string,
  decoder: readonly string[],
  subject: readonly string[],
  ...others: Job[]
): [ours: number, theirs: number, ...others: number[]] {
  const root = join(corpora, "toml-test");
  const [theirs, ours, ...rest] = sideBySide(
    rounds,
    {
      command: [...tomlTestCommand(root, "1.0.0", decoder), "-json", "-timeout=10s"],
      stdout: "toml-test.json",
      statuses: [0, 1],
    },
    { command: invigilRun("toml@1.0.0", "--root", root, ...subject), statuses: [0, 1] },
    ...others,
  );
  const totals = JSON.parse(readScratch("toml-test.json")) as Record<
    `${"passed" | "failed"}_${"valid" | "invalid"}`,
    number
  >;
  const { pass, fail } = lastReport().counts;
  assert.deepEqual(
    [pass, fail],
    [totals.passed_valid + totals.passed_invalid, totals.failed_valid + totals.failed_invalid],
  );
  return [ours, theirs, ...rest];
}

export function tomlLines(corpora: string): Figure[] {
  const library = [process.execPath, inProject("examples/presets/smol-toml.js")];
  const [ours, theirs] = times(3, corpora, [...library, "--stdin"], ["--", ...library]);
  return [faster("TOML with a Node library, beside toml-test", ours, theirs)];
}

/** Most of our time is inside Node's `spawn`, which blocks until the program has started. The bare loop shows that floor. */
export function tomlExec(corpora: string): Figure[] {
  const decoder = goDecoder();
  const loop = { command: [process.execPath, inProject("bench/subjects/spawner.cjs"), decoder, "709"] };
  const [ours, theirs, floor = Number.NaN] = times(9, corpora, [decoder], ["--transport", "exec", "--", decoder], loop);
  const figure = ratio("TOML with a Go decoder under exec, beside toml-test", ours, theirs);
  return [
    { ...figure, measured: `${figure.measured}, where a bare loop of starts takes ${(floor / theirs).toFixed(2)} ×` },
  ];
}
