import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { printBadge } from "../../../src/render/ci/badge.ts";
import { mergeShards } from "../../../src/report/merge.ts";
import { reportChunks } from "../../../src/report/seal.ts";
import { runSuite } from "../../../src/run/run.ts";
import { load } from "../../../src/suite/load.ts";
import { suiteOf, trial } from "../../support/subjects.ts";

describe("a warning", async () => {
  const cases = ["w", "x", "y", "z"].map((id) => ({ id, input: "bad", expect: { error: true } }));
  const run = await trial(suiteOf(cases), "process.exit(1)", ["--transport", "exec"]);

  test("is stored, and fails nothing", () => {
    expect([run.status, run.report.warnings]).toMatchObject([0, [{ reason: "only-refusals" }]]);
    expect(run.stdout.match(/WARNING/g)).toHaveLength(1);
  });

  test("is in each view of the stored report", async () => {
    const [terminal, annotations, verified, diff] = await Promise.all(
      [
        "render report.json",
        "render report.json --annotations --junit j.xml --markdown m.md --html p.html",
        "verify report.json",
        "diff report.json report.json",
      ].map(async (words) => (await run.invigil(words.split(" "))).stdout),
    );
    for (const view of [terminal, annotations, run.read("j.xml"), run.read("m.md"), run.read("p.html")])
      expect(view).toContain("never gave a value");
    expect(verified).toContain("conforms, with warnings");
    expect(diff).toContain("has 1 warning");
  });

  test("is on the badge, which is not green", () => {
    const colourOf = (report) => printBadge(report).match(/fill="#\w+"/g)?.[1];
    expect(printBadge(run.report)).toContain("4/4 pass, 1 warning");
    expect(colourOf(run.report)).not.toBe(colourOf({ ...run.report, warnings: undefined }));
  });

  test("is the same after a merge", async () => {
    const shard = (at) =>
      run.invigil(
        `run suite.json --transport exec --shard ${at}/2 --report s/${at}.json -- node subject.cjs`.split(" "),
      );
    await Promise.all([shard(1), shard(2)]);
    expect(run.json("s/2.json").warnings.map(({ reason }) => reason)).toContain("only-refusals");
    expect((await run.invigil(["merge", "s", "--out", "all.json"])).stdout).toContain("1 warning");
    expect(run.read("all.json")).toBe(run.read("report.json"));
  });
});

test("a warning about the suite is printed once, and is in Markdown and JUnit", async () => {
  const rule = { files: "suite.json", input: "${file.name}", expect: { includes: { a: 1, b: "${file.data.nmae?}" } } };
  const flags = ["--transport", "exec", "--markdown", "m.md", "--junit", "j.xml"];
  const run = await trial(
    { ...suiteOf([]), cases: undefined, stdout: "json", import: [rule] },
    "console.log('{\"a\":1}')",
    flags,
  );
  expect([run.status, (run.stdout + run.stderr).match(/no record has/g)?.length]).toEqual([0, 1]);
  await run.invigil("render report.json --suite suite.json --markdown later.md".split(" "));
  for (const file of ["m.md", "j.xml", "later.md"]) expect(run.read(file)).toContain("no record has file.data.nmae");
});

test("whatever a subject answers, its merged shards have the warnings of the whole run", async () => {
  class Refusal extends Error {}
  const act = (input) => {
    if (input === "value") return 1;
    throw input === "refusal" ? new Refusal("no") : new TypeError("a bug");
  };
  const subject = { name: "s", features: ["Extra"], refuses: [Refusal], kinds: { act } };
  const answer = fc.constantFrom("value", "refusal", "fault", "fault");
  const aCase = fc.record({ input: answer, next: fc.option(answer, { freq: 2 }), excused: fc.boolean() });
  const seen = new Set();
  const property = fc.asyncProperty(fc.array(aCase, { minLength: 2, maxLength: 4 }), async (drawn) => {
    const cases = drawn.map(({ input, next }, at) => ({
      id: `c${at}`,
      input,
      ...(next ? { turns: [{ input: next, expect: { value: 1 } }] } : { expect: { error: true } }),
    }));
    const extra = { id: "extra", requires: ["extra"], expect: { value: 1 } };
    const suite = await load({ name: "s", kind: "act", cases: () => [...cases, extra] });
    const excused = cases.filter((_, at) => drawn[at]?.excused).map(({ id }) => id);
    const gaps = [{ id: "g", reason: "Known.", cases: excused, fails: ["fault" as const] }];
    const reportOf = async (shard?: string) => (await runSuite(suite, subject, gaps, { shard })).report;
    const whole = await reportOf();
    const shards = [await reportOf("1/2"), await reportOf("2/2")];
    const merged = mergeShards(shards.map((report) => ({ file: "f", report })));
    expect([...reportChunks(merged)].join("")).toBe([...reportChunks(whole)].join(""));
    for (const { reason } of whole.warnings ?? []) seen.add(reason);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
  expect(seen).toEqual(new Set(["feature", "only-refusals", "only-gaps"]));
});
