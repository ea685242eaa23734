import { beforeAll, describe, expect, test } from "vitest";
import { echo, gapsOf, project, suiteOf } from "./project.ts";

const space = project({});
let serial = 0;

/** The name of the report of one run. */
async function report(cases, { gaps, settings, flags = [], file = `report-${++serial}.json`, ...more } = {}) {
  const stem = ++serial;
  space.write(`suite-${stem}.json`, suiteOf(cases, settings));
  if (gaps) space.write(`gaps-${stem}.json`, gapsOf({ id: "g", reason: "Known.", cases: gaps }));
  const gapsFlag = gaps ? ["--gaps", `gaps-${stem}.json`] : [];
  await space.run(file, { suite: `suite-${stem}.json`, flags: [...flags, ...gapsFlag], ...more });
  return file;
}
const diff = async (old, next, ...flags) => space.invigil(["diff", ...(await Promise.all([old, next])), ...flags]);

/** The exit status, and the ids under each kind of change that occurs. */
async function changes(old, next, ...flags) {
  const { status, stdout } = await diff(old, next, "--format", "json", ...flags);
  const [{ subject, gaps, suite }] = JSON.parse(stdout).diffs;
  const lists = Object.entries({ ...subject, ...gaps, ...suite }).filter(([, list]) => list.length > 0);
  return {
    status,
    ...Object.fromEntries(lists.map(([name, list]) => [name, list.map((each) => (each.new ?? each.old).id)])),
  };
}

describe("a change of every kind", () => {
  const kept = ["same", "breaks", "mends", "shifts", "excused", "unexcused"].map((id) => echo(id));
  let files = [];
  beforeAll(async () => {
    files = await Promise.all([
      report([...kept, echo("goes"), echo("old-name", "r"), echo("edited", "e1")], {
        twists: ["mends=0", "shifts=1", "excused=0", "unexcused=0"],
        gaps: ["unexcused"],
      }),
      report([echo("comes"), ...kept, echo("new-name", "r"), echo("edited", "e2")], {
        twists: ["breaks=1.0", "shifts=2", "excused=0", "unexcused=0", "e2=0"],
        gaps: ["excused"],
        env: { VERSION: "2.0" },
      }),
    ]);
  });

  test("is told apart in JSON", async () => {
    expect(await changes(...files)).toEqual({
      status: 1,
      regressed: ["breaks"],
      fixed: ["mends"],
      failingDifferently: ["shifts"],
      excused: ["excused"],
      unexcused: ["unexcused"],
      added: ["comes"],
      removed: ["goes"],
      renamed: ["new-name"],
      changed: ["edited"],
    });
    expect((await diff(...files, "--format", "json")).stdout).toContain('"answer":{"value":1.0}');
  });

  test("is listed in text under whoever made it", async () => {
    const { stdout } = await diff(...files);
    const [, bySubject, , bySuite] = stdout.split(/^What the .* did$/m);
    expect(bySubject).toMatch(/1 regressed\n {4}breaks {2}pass → fail \(mismatch\)/);
    expect(bySubject).toMatch(/got +2\n +before +1/);
    expect(bySubject).not.toContain("edited");
    expect(bySuite).toContain("old-name → new-name");
    expect(bySuite).toContain("edited  pass → fail (mismatch)");
    expect(stdout).toMatch(/✗ 1 regression, 2 lost cases, 2 other new failures\n$/);
  });

  test("and in Markdown", async () => {
    const { status, stdout } = await diff(...files, "--format", "markdown");
    expect(stdout).toMatch(/^## ❌ 1 regression/);
    expect(stdout).toContain("- `old-name` → `new-name`: pass → pass");
    expect(status).toBe(1);
  });
});

const two = [echo("a"), echo("b", "b", { requires: ["x"] })];

test("equal reports do not differ, even if they fail", async () => {
  const failing = report(two, { twists: ["a=0"] });
  const { status, stdout } = await diff(failing, failing);
  expect([status, stdout]).toEqual([0, expect.stringContaining("No case differs.\n\n✓ No regression")]);
});

test.each([
  ["under a gap", { twists: ["b=0"], gaps: ["b"] }],
  ["unclaimed", { twists: ["+y"] }],
])("a case that passed and now is %s has regressed", async (_, options) => {
  expect(await changes(report(two), report(two, options))).toEqual({ status: 1, regressed: ["b"] });
});

test("a wrong answer under a gap that turns into a crash has regressed", async () => {
  const [wrong, crash] = ["b=0", "b=!crash"].map((twist) => report(two, { twists: [twist], gaps: ["b"] }));
  expect(await changes(wrong, crash)).toEqual({ status: 1, regressed: ["b"] });
});

test("a failure is not fixed by giving up the claim, and is fixed though its gap is stale", async () => {
  const old = report(two, { twists: ["b=0"], gaps: ["b"] });
  expect(await changes(old, report(two, { twists: ["+y"] }))).toEqual({ status: 0, failingDifferently: ["b"] });
  expect(await changes(old, report(two, { gaps: ["b"] }))).toEqual({ status: 0, fixed: ["b"] });
});

test("a rename does not hide a regression, and shifted numbers are renames", async () => {
  const old = report([echo("1", "a"), echo("2", "b")]);
  const next = report([echo("1", "new"), echo("2", "a"), echo("3", "b")], { twists: ["b=0"] });
  expect(await changes(old, next)).toEqual({ status: 1, regressed: ["3"], added: ["1"], renamed: ["2", "3"] });
});

test("a case that is gone from the same suite is missing", async () => {
  const tagged = [echo("a"), echo("b", "b", { tags: ["slow"] })];
  const next = report(tagged, { settings: { optIn: ["slow"] } });
  expect(await changes(report(tagged), next)).toEqual({ status: 1, missing: ["b"] });
});

test.each([
  ["removes", [echo("a")]],
  ["disables", [echo("a"), { ...two[1], disabled: "Later." }]],
])("a pass that the suite %s is said aloud, and fails only with --strict", async (_, cases) => {
  const files = [report(two), report(cases)];
  const { status, stdout } = await diff(...files);
  expect([status, stdout]).toEqual([0, expect.stringContaining("No regression, but 1 lost case")]);
  expect((await diff(...files, "--strict")).status).toBe(1);
});

test("a new problem is a regression, and an old one is not", async () => {
  const troubled = report(two, { gaps: ["nothing"] });
  const { status, stdout } = await diff(report(two), troubled);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/NEW PROBLEM .*"nothing"[\s\S]*✗ 1 new problem/)]);
  expect((await diff(troubled, troubled)).status).toBe(0);
});

test("a partial report is compared with a whole one only on request, and the result says so", async () => {
  const files = [report(two), report(two, { flags: ["--case", "a"] })];
  const refused = await diff(...files);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("the new report is partial")]);
  const { status, stdout } = await diff(...files, "--common");
  expect(stdout).toContain("Not compared: 1 case");
  expect(stdout).toContain("No regression, in the part of the suite that was compared");
  expect(status).toBe(0);
});

test("refuses the same shard of two versions of a suite, and reports with nothing in common", async () => {
  const flags = ["--shard", "1/2"];
  const shards = await diff(report(two, { flags }), report([echo("c"), ...two], { flags }));
  expect([shards.status, shards.stderr]).toEqual([2, expect.stringContaining("moved between shards")]);
  const strangers = await diff(report(two), report([echo("z")], { settings: { name: "other" } }));
  expect([strangers.status, strangers.stderr]).toEqual([2, expect.stringContaining("no case in common")]);
});

test("pairs the reports of two folders, and a report that is gone is a regression", async () => {
  const files = { "old/1": "kept", "old/2": "gone", "new/1": "fresh", "new/2": "kept" };
  await Promise.all(Object.entries(files).map(([stem, NAME]) => report(two, { file: `${stem}.json`, env: { NAME } })));
  const { status, stdout } = await diff("old", "new");
  expect(stdout).toMatch(/new {2}kept 1.0[\s\S]*MISSING gone 1.0[\s\S]*NEW fresh 1.0[\s\S]*✗ 1 missing report/);
  expect(status).toBe(1);
});
