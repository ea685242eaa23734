import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { gapsOf, numbered, script, suiteOf, trial } from "../../support/subjects.ts";

const wrongOn = (...inputs) =>
  script(`if (${JSON.stringify(inputs)}.includes(r.input)) return say({ value: "wrong" })`);

test("a covered mismatch is a gap, and the run conforms", async () => {
  const run = await trial(numbered(2), wrongOn(1), [], {
    gaps: gapsOf({ cases: ["c1"], link: "https://example.com/1" }),
  });
  expect([run.status, run.verdicts]).toEqual([0, { c0: "pass", c1: "gap" }]);
  expect(run.report.gaps).toEqual([{ id: "known", reason: "Known.", link: "https://example.com/1" }]);
});

test("a covered case that passes is stale, and fails the run", async () => {
  const run = await trial(numbered(2), wrongOn(1), [], { gaps: gapsOf({ cases: ["c*"] }) });
  expect([run.status, run.verdicts]).toEqual([1, { c0: "stale", c1: "gap" }]);
});

test("an entry that matches nothing fails the run, even a filtered one", async () => {
  const run = await trial(numbered(2), script(), ["--case", "c0"], { gaps: gapsOf({ cases: ["gone/**"] }) });
  expect([run.status, run.stdout]).toEqual([
    1,
    expect.stringMatching(/gaps.json:1:\d+ .*"gone\/\*\*", which matches no case/),
  ]);
});

test("a gap for another suite is left alone", async () => {
  const run = await trial(numbered(2), wrongOn(1), [], { gaps: gapsOf({ suite: "other", cases: ["c*", "gone"] }) });
  expect([run.verdicts, run.report.problems]).toEqual([{ c0: "pass", c1: "mismatch" }, []]);
});

test.each([[["--filter", "same"]], [["--shard", "3/3"]]])(
  "with %j, other cases' gaps are not stale, and sameAs works",
  async (flags) => {
    const cases = [...numbered(2), { id: "same", input: 0, expect: { sameAs: "c0" } }];
    const run = await trial(cases, script(), flags, { gaps: gapsOf({ cases: ["c0", "c1"] }) });
    expect([run.status, run.report.results]).toEqual([
      0,
      [expect.objectContaining({ id: "same", index: 2, verdict: "pass" })],
    ]);
    expect(run.report.selection).toBeDefined();
    expect(run.stdout).toContain("(only ");
  },
);

test.each([
  [gapsOf({ cases: ["c0"], fails: ["skip"] }), '"skip", but must be "mismatch" or'],
  [gapsOf({ cases: ["c0"] }, { cases: ["c1"] }), "the id of an earlier gap is used again"],
  [gapsOf({ case: ["c0"] }), 'unknown key "case" in gap "known"\n  Did you mean "cases"?'],
])("a bad gaps file exits 2 (%#)", async (gaps, message) => {
  const run = await trial(numbered(2), script(), [], { gaps });
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(message)]);
});

describe("gaps update", () => {
  function project(cases, source, gaps, name = "gaps.yaml") {
    const space = workspace({ "suite.json": suiteOf(cases), "subject.cjs": source, ...(gaps && { [name]: gaps }) });
    const call = (...words) => space.invigil([...words, "suite.json", "--gaps", name, "--", "node", "subject.cjs"]);
    return { ...space, update: (...flags) => call("gaps", "update", ...flags), run: () => call("run") };
  }

  test.each(["gaps.yaml", "gaps.json"])(
    "makes a red run green in one command, and lets nothing more fail (%s)",
    async (name) => {
      const ids = ["a*", "ab", "a\\", "[a]", "{a}", "**", "no", "1.0", "a: b", "# c", " x", "\0\n\ud800"];
      const cases = ids.map((id, at) => ({ id, input: at, expect: { value: at } }));
      const body =
        'if (r.input === 2) process.exit(7); if (r.input === 3) return say({ skip: "todo" }); if (r.input !== 1) return say({ value: "wrong" })';
      const space = project(cases, script(body), undefined, name);
      expect((await space.update()).stdout).toContain("added 11 failing cases");
      expect(await space.run()).toMatchObject({ status: 0, stdout: expect.stringContaining("1 pass, 11 gap") });
      const written = space.read(name);
      await space.update();
      expect(space.read(name)).toBe(written);
      space.write(
        "subject.cjs",
        script(`if (r.input === 0) process.exit(7); if (r.input === 1) return say({ value: 0 }); ${body}`),
      );
      expect((await space.run()).stdout).toContain("2 fail");
    },
  );

  test("drops what is stale and keeps the user's reasons, comments and line endings", async () => {
    const before = `# Our known failures.
format: invigil/gaps@1
gaps:
  # See the design notes.
  - id: numbers
    reason: "Doubles only." # for now
    cases:
      - c0 # the first
      - c1
      - gone

  - { id: fixed, reason: Was a bug., cases: [c2] }
  - id: wide
    reason: Teens.
    cases: ["c1*"]
`;
    const space = project(numbered(13), wrongOn(0, 5, 10, 12), before.replaceAll("\n", "\r\n"));
    expect((await space.update("--drop-unmatched")).status).toBe(0);
    expect(
      space
        .read("gaps.yaml")
        .replaceAll("\r\n", "⏎\n")
        .replace(/(?<!⏎)\n|⏎/g, ""),
    ).toBe(`# Our known failures.
format: invigil/gaps@1
gaps:
  # See the design notes.
  - id: numbers
    reason: "Doubles only." # for now
    cases:
      - c0 # the first
  - id: wide
    reason: Teens.
    cases:
      - c10
      - c12
  - id: unexplained
    reason: Not yet explained.
    cases:
      - c5
pins:
  - { id: c0, case: "67f210a66eb0fcc9", failure: "value \\"wrong\\"" }
  - { id: c5, case: "024c314d549560eb", failure: "value \\"wrong\\"" }
  - { id: c10, case: "9738c1c69d6fdc4c", failure: "value \\"wrong\\"" }
  - { id: c12, case: "3d8f6f93faa90529", failure: "value \\"wrong\\"" }
`);
    expect((await space.run()).status).toBe(0);
  });

  test("keeps the gaps of cases that were not selected, and with --prune adds nothing", async () => {
    const space = project(numbered(4), wrongOn(3), gapsOf({ cases: ["c0", "c1"] }), "gaps.json");
    expect((await space.update("--prune", "--case", "c0", "--case", "c3")).status).toBe(1);
    expect(space.json("gaps.json")).toEqual(gapsOf({ cases: ["c1"] }));
  });

  test("leaves a valid file when the last gap goes", async () => {
    const space = project(
      numbered(1),
      script(),
      "format: invigil/gaps@1\ngaps:\n  - { id: a, reason: b, cases: [c0] }\n",
    );
    await space.update();
    expect([space.read("gaps.yaml"), (await space.run()).status]).toEqual(["format: invigil/gaps@1\ngaps: []\n", 0]);
  });

  test("changes nothing when the subject was given up on", async () => {
    const gaps = "format: invigil/gaps@1\ngaps: []\n";
    const space = project(numbered(100), script("process.exit(7)"), gaps);
    expect(await space.update()).toMatchObject({ status: 2, stderr: expect.stringContaining("not run") });
    expect(space.read("gaps.yaml")).toBe(gaps);
  });

  test("does not make a subject green that answers nothing", async () => {
    const space = project(numbered(3), script('return say({ fault: "unknown kind" })'));
    expect(await space.update()).toMatchObject({ status: 2, stderr: expect.stringContaining("answered no case") });
  });

  test("takes back the excuse for a crash that has become a wrong answer", async () => {
    const crashing = script("if (r.input === 1) process.exit(7)");
    const space = project(numbered(2), crashing);
    space.write("gaps.yaml", "");
    await space.update();
    space.write("subject.cjs", wrongOn(1));
    await space.update();
    expect((await space.run()).status).toBe(0);
    space.write("subject.cjs", crashing);
    expect(await space.run()).toMatchObject({ status: 1, stdout: expect.stringMatching(/FAIL c1 +crash/) });
  });

  test("keeps the reason of a gap whose id is in another letter case or Unicode form", async () => {
    const cases = [...numbered(1), { id: "caf\u00e9", input: 1, expect: { value: 1 } }];
    const space = project(cases, wrongOn(1), gapsOf({ cases: ["Cafe\u0301"] }), "gaps.json");
    expect((await space.run()).stdout).toContain("differs from it only in letter case, spaces or Unicode form");
    await space.update();
    expect(space.json("gaps.json")).toMatchObject(gapsOf({ cases: ["caf\u00e9"] }));
  });

  test("names the suite in a file that serves several", async () => {
    const config = {
      format: "invigil/config@1",
      suites: ["a.json", "b.json"],
      subjects: { s: { command: "node s.cjs", gaps: "gaps.yaml" } },
    };
    const space = workspace({
      "invigil.yaml": config,
      "a.json": suiteOf(numbered(2), { name: "a" }),
      "b.json": suiteOf(numbered(3), { name: "b" }),
      "s.cjs": wrongOn(1, 2),
    });
    await space.invigil(["gaps", "update"]);
    expect(await space.invigil(["run"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/on a: 1 pass, 1 gap\n.*on b: 1 pass, 2 gap/),
    });
  });
});
