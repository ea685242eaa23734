import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Result } from "../../../src/judge/result.ts";
import { printBadge } from "../../../src/render/ci/badge.ts";
import { mergeShards } from "../../../src/report/merge.ts";
import { seal } from "../../../src/report/seal.ts";
import { gapsOf, numbered, script, trial } from "../../support/subjects.ts";

const SKIPS = script('return say({ skip: "known" })');
const NOTHING = expect.stringContaining("nothing was judged");

test.each([
  ["whole", []],
  ["of one case", ["--case", "c1"]],
  ["of one shard", ["--shard", "1/2"]],
])("a run, %s, whose cases are all skipped or set aside exits 2 and writes no report", async (_, flags) => {
  const cases = [...numbered(3), { id: "off", disabled: "Unclear." }];
  const run = await trial(cases, SKIPS, flags, { gaps: gapsOf({ cases: ["c*"] }) });
  expect([run.status, run.stderr, existsSync(run.path("report.json"))]).toEqual([2, NOTHING, false]);
});

test("a shard of skips passes where another shard must be judged, and the two merge", async () => {
  const source = script('if (r.input === 0) return say({ skip: "known" })');
  const run = await trial(numbered(2), source, ["--shard", "1/2"], { gaps: gapsOf({ cases: ["c0"] }) });
  expect(run.status).toBe(0);
  await run.invigil("run suite.json --gaps gaps.json --shard 2/2 --report 2.json -- node subject.cjs".split(" "));
  const merged = await run.invigil(["merge", "report.json", "2.json", "--out", "all.json"]);
  expect([merged.status, merged.stdout]).toEqual([0, expect.stringMatching(/^✓ .*1 pass, 1 gap\n/)]);
});

test("a wrong answer under a gap has been judged", async () => {
  const source = script('return say(r.input ? { value: "wrong" } : { skip: "known" })');
  expect((await trial(numbered(2), source, [], { gaps: gapsOf({ cases: ["*"] }) })).status).toBe(0);
});

describe("stored reports that hold only skips", () => {
  const reportOf = (index: number, selection?) => {
    const result: Result = { id: `c${index}`, case: "0", index, verdict: "gap", reason: "skip", gap: "known" };
    return seal({
      suite: { name: "s", digest: "0" },
      subject: { name: "x" },
      selection,
      results: [result],
      problems: [],
    });
  };

  test("do not merge", () => {
    const shards = [0, 1].map((at) => ({ file: "f", report: reportOf(at, { shard: `${at + 1}/2`, total: 2 }) }));
    expect(() => mergeShards(shards)).toThrow("nothing was judged");
  });

  test("get a red badge that says so", () => {
    expect(printBadge(reportOf(0))).toMatch(/nothing judged[\s\S]*#c22f35/);
  });
});
