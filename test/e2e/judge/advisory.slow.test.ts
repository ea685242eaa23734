import { describe, expect, test } from "vitest";
import { loadSuite, run } from "../../../dist/index.js";
import { workspace } from "../../support/invigil.ts";
import { suiteOf } from "../../support/subjects.ts";
import { casesOf, LIMIT, librarySpace, mutantsIn } from "../mutate/library.ts";

/** Answers an input with what answers.json has for it, and otherwise with the input. */
const ADAPTER = `const answers = require("./answers.json");
console.log(JSON.stringify({ invigil: 1, name: "echo" }));
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, input } = JSON.parse(line);
  console.log(JSON.stringify({ id, ...(answers[input] ?? { value: input }) }));
});`;
const SUBJECT = ["--", "node", "adapter.cjs"];
const echo = (id, more) => ({ id, input: id, expect: { value: id }, ...more });
const CASES = [echo("a"), echo("b", { level: "should" }), echo("c", { tolerate: { error: true } }), echo("d")];
const ADVISORIES = { b: { value: 0 }, c: { error: { name: "TooLong" } } };

function spaceWith(answers = ADVISORIES, cases = CASES) {
  const space = workspace({ "suite.json": suiteOf(cases), "adapter.cjs": ADAPTER, "answers.json": answers });
  return { ...space, run: (...flags) => space.invigil(["run", "suite.json", ...flags, ...SUBJECT]) };
}

test.each([
  [[], 0, "✓", 'failures="0" errors="0" skipped="2"', "✅ conforms, with advisories", "::warning", "#8f6200"],
  [["--strict"], 1, "✗", 'failures="2" errors="0" skipped="0"', "❌ does not conform (strict)", "::error", "#c22f35"],
])(
  "every view of a stored report agrees with the run, given %j",
  async (flags, status, mark, junit, markdown, note, colour) => {
    const space = spaceWith();
    expect(await space.run(...flags, "--report", "r.json")).toMatchObject({ status });
    const { stdout } = await space.invigil(["render", "r.json"]);
    expect(stdout).toContain("ADVISORY b  wrong answer (should)");
    expect(stdout).toContain("ADVISORY c  tolerated answer");
    expect(stdout).toMatch(new RegExp(`${mark} echo on .*: 2 pass, 2 advisory`));
    const views = await space.invigil(["render", "r.json", "--junit", "j.xml", "--markdown", "m.md", "--annotations"]);
    expect([...new Set(views.stdout.match(/^::\w+/gm))]).toEqual([note]);
    expect(space.read("j.xml")).toContain(junit);
    expect(space.read("m.md")).toContain(`${markdown} | 2 | 0 | 2 |`);
    await space.invigil(["site", "r.json", "--out", "site"]);
    const badge = space.read(`site/badges/${space.json("r.json").suite.name}.echo.svg`);
    expect(badge).toContain("2/3 pass, 2 advisory");
    expect(badge).toContain(colour);
  },
);

test("a badge scores every case of a suite that has no must", async () => {
  const space = spaceWith(
    ADVISORIES,
    CASES.map((each) => ({ ...each, level: "may" })),
  );
  await space.run("--report", "r.json");
  await space.invigil(["site", "r.json", "--out", "site"]);
  expect(space.read(`site/badges/${space.json("r.json").suite.name}.echo.svg`)).toContain("2/4 pass, 2 advisory");
});

test("--strict changes no byte of a report that has no advisory", async () => {
  const space = spaceWith({});
  await Promise.all([space.run("--report", "a.json"), space.run("--strict", "--report", "b.json")]);
  expect(space.read("b.json")).toBe(space.read("a.json"));
});

test("--strict does not change how any file is read", async () => {
  const space = spaceWith();
  space.write("rows.json", '[{ "id": "b" }, /* a comment */]');
  space.write("g.yaml", "format: invigil/gaps@1\ngaps: []\n");
  space.write(
    "suite.yaml",
    `format: invigil/suite@1
name: s
kind: echo
import:
  - { files: rows.json, each: "/{row}", id: "\${row.id}", input: "\${row.id}", expect: { value: b }, level: may }
`,
  );
  space.write(
    "invigil.yaml",
    "format: invigil/config@1\nsuites: [suite.yaml]\nsubjects: { one: { command: node adapter.cjs, gaps: g.yaml } }\n",
  );
  expect(await space.invigil(["run", "--strict"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("0 pass, 1 advisory (strict)"),
  });
  const { cases } = await loadSuite(space.path("suite.yaml"), { strict: true, gaps: space.path("g.yaml") });
  expect(cases).toHaveLength(1);
});

test("a rerun command stays strict", async () => {
  expect((await spaceWith().run("--strict")).stdout).toMatch(/rerun .* --strict --case b /);
});

test("--bail and --failed take advisories only under --strict", async () => {
  const space = spaceWith();
  expect(await space.run("--bail", "1", "--report", "r.json")).toMatchObject({ status: 0 });
  expect((await space.run("--bail", "1", "--strict")).stdout).toMatch(/ADVISORY b[\s\S]*stopped by --bail/);
  expect(await space.run("--failed", "r.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--strict"),
  });
  expect((await space.run("--failed", "r.json", "--strict")).stdout).toContain("0 pass, 2 advisory");
});

test("gaps update takes advisories only under --strict, and a level breaks no pin", async () => {
  const space = spaceWith();
  const update = (...flags) =>
    space.invigil(["gaps", "update", "suite.json", "--gaps", "g.yaml", ...flags, ...SUBJECT]);
  expect(await update()).toMatchObject({ status: 0, stdout: expect.stringContaining("added 0 failing cases") });
  expect((await update("--strict")).stdout).toContain("added 2 failing cases");
  expect((await update()).stdout).toContain("dropped 0 stale cases");
  space.write("suite.json", suiteOf(CASES.map(({ level: _, ...each }) => each)));
  expect(await space.run("--gaps", "g.yaml", "--strict")).toMatchObject({ status: 0 });
  space.write("answers.json", { ...ADVISORIES, c: { error: { name: "Other" } } });
  expect((await space.run("--gaps", "g.yaml", "--strict")).stdout).toMatch(/ADVISORY c[\s\S]*pinned to another/);
});

test("shards merge into the strict run's report, and not with a shard that was not strict", async () => {
  const space = spaceWith();
  const shards = [1, 2, 3].map((at) => space.run("--strict", "--shard", `${at}/3`, "--report", `s/${at}.json`));
  await Promise.all([...shards, space.run("--strict", "--report", "whole.json")]);
  await space.invigil(["merge", "s", "--out", "merged.json"]);
  expect(space.read("merged.json")).toBe(space.read("whole.json"));
  await space.run("--shard", "2/3", "--report", "s/2.json");
  expect((await space.invigil(["merge", "s", "--out", "merged.json"])).stderr).toContain("it was not strict");
});

test("merge refuses shards between which a case's level changed", async () => {
  const space = spaceWith();
  await space.run("--shard", "2/2", "--report", "s/2.json");
  space.write("suite.json", suiteOf(CASES.map(({ level: _, ...must }) => must)));
  await space.run("--shard", "1/2", "--report", "s/1.json");
  const { status, stderr } = await space.invigil(["merge", "s", "--out", "merged.json"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("levels and citations")]);
});

test("verify and render notice a level that the suite does not give", async () => {
  const space = spaceWith();
  await space.run("--report", "r.json");
  const warnings = async () => (await space.invigil(["render", "r.json", "--suite", "suite.json"])).stderr;
  expect(await warnings()).toBe("");
  space.write("suite.json", suiteOf(CASES.map(({ level: _, ...each }) => each)));
  expect(await space.invigil(["verify", "r.json", "--suite", "suite.json"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('"b" has the level should'),
  });
  expect(await warnings()).toContain("judged by other levels");
});

describe("diff", () => {
  const [MUST, SHOULD] = [
    [echo("a"), echo("b")],
    [echo("a"), echo("b", { level: "should" })],
  ];
  const [RIGHT, WRONG, FAULT] = [{}, { b: { value: 0 } }, { b: { fault: "Oops" } }];
  const TOLERANT = [echo("a"), echo("b", { tolerate: { error: { message: "too long" } } })];
  const [TOO_LONG, BROKEN] = ["too long", "broken"].map((message) => ({ b: { error: { name: "No", message } } }));
  test.each([
    ["a refusal whose message is no longer tolerated", TOLERANT, TOO_LONG, TOLERANT, BROKEN, ["regressed"], 1, 1],
    ["a refusal whose message is now tolerated", TOLERANT, BROKEN, TOLERANT, TOO_LONG, ["failingDifferently"], 0, 0],
    ["a new advisory", SHOULD, RIGHT, SHOULD, WRONG, ["regressed"], 1, 1],
    ["an advisory that became a fault", SHOULD, WRONG, SHOULD, FAULT, ["regressed"], 1, 1],
    ["an advisory that passes", SHOULD, WRONG, SHOULD, RIGHT, ["fixed"], 0, 0],
    ["a lowered level", MUST, WRONG, SHOULD, WRONG, ["changed"], 0, 0],
    ["a raised level", SHOULD, WRONG, MUST, WRONG, ["changed"], 0, 1],
    ["a regression behind a lowered level", MUST, RIGHT, SHOULD, WRONG, ["regressed", "changed"], 1, 1],
  ])("sorts %s", async (_, oldCases, oldAnswers, newCases, newAnswers, changes, status, strictStatus) => {
    const [old, next] = [spaceWith(oldAnswers, oldCases), spaceWith(newAnswers, newCases)];
    await Promise.all([old, next].map((space) => space.run("--report", "r.json")));
    const diff = (...flags) => next.invigil(["diff", old.path("r.json"), "r.json", ...flags]);
    const [plain, strict] = await Promise.all([diff("--format", "json"), diff("--strict")]);
    const [{ subject, gaps, suite }] = JSON.parse(plain.stdout).diffs;
    const lists = Object.entries({ ...subject, ...gaps, ...suite });
    expect(lists.filter(([, list]) => list.length > 0).map(([name]) => name)).toEqual(changes);
    expect([plain.status, strict.status]).toEqual([status, strictStatus]);
  });
});

test("the library is strict when it is told to be, and a repeated case's advisory outweighs its pass", async () => {
  const suite = spaceWith().path("suite.json");
  const { kind } = (await loadSuite(suite)).cases[0];
  const check = async (strict) => (await loadSuite(suite, { strict })).check({ ...CASES[1], kind }, () => 0);
  expect(await check(false)).toMatchObject({ verdict: "advisory", level: "should" });
  await expect(check(true)).rejects.toThrow("b: wrong answer (should)");
  let calls = 0;
  const subject = { name: "s", kinds: { [kind]: (input) => (calls++ === 1 ? 0 : input) } };
  const { conforms, report } = await run({ suite, subject, case: ["b"], repeat: 3, strict: true });
  expect([conforms, report.counts.advisory]).toEqual([false, 1]);
});

test("record --update keeps the oracle of a tolerated answer", async () => {
  const space = spaceWith();
  await space.invigil(["record", "suite.json", "--update", ...SUBJECT]);
  expect(space.json("suite.json").cases.map((each) => each.expect.value)).toEqual(["a", 0, "c", "d"]);
});

test.each([{}, { folder: true }])("record makes no oracle of a tolerated answer, given %j", async (more) => {
  const bare = ["c", "d"].map((id) => ({ id, input: id, tolerate: { error: true }, ...more }));
  const space = spaceWith(ADVISORIES, bare);
  const { stdout } = await space.invigil(["record", "suite.json", ...SUBJECT]);
  expect(stdout).toContain('"tolerate" accepts');
  expect(space.json("suite.json").cases.map((each) => each.expect)).toEqual([undefined, { value: "d" }]);
});

test("under the command transport, tolerate is written as expect is, and excuses no stack trace", async () => {
  const space = workspace({
    "program.cjs": `if (process.argv[2] === "throw") null.x; console.log(process.env.HOME); process.exit(2);`,
    "suite.yaml": `format: invigil/suite@1
name: s
kind: k
cases:
  - { id: home, folder: true, input: {}, expect: { includes: { status: 0 } }, tolerate: { includes: { stdout: "{{home}}\\n" } } }
  - { id: padded, input: {}, expect: { includes: { status: 0 } }, tolerate: { matches: { status: { $min: 02 } } } }
  - { id: trace, input: { args: [throw] }, expect: { includes: { stderr: "" } }, tolerate: { includes: { status: 1 } } }
`,
  });
  const { stdout } = await space.invigil(["run", "suite.yaml", "--transport", "command", "--", "node", "program.cjs"]);
  expect(stdout).toContain("FAIL trace  wrong answer");
  expect(stdout).toContain("0 pass, 1 fail, 2 advisory");
});

test("audit fails a suite whose every case tolerates a refusal", async () => {
  const cases = [1, 2].map((n) => echo(`n${n}`, { expect: { value: n }, tolerate: { error: "TooLong" } }));
  const { status, stdout } = await spaceWith({}, cases).invigil(["audit", "suite.json"]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/always refuse +passes 2 of 2/)]);
});

test("audit names a case that tolerates anything", async () => {
  const space = spaceWith({}, [...CASES, echo("lax", { tolerate: { any: true } })]);
  const { acceptAnything } = JSON.parse((await space.invigil(["audit", "suite.json", "--json"])).stdout);
  expect(acceptAnything.map(({ id }) => id)).toEqual(["lax"]);
});

test.each([
  [{ matches: { $regx: "a" } }, "$regx"],
  [{ matches: { $save: "x" } }, "under tolerate"],
  [{ sameAs: "nowhere" }, "which is not a case"],
])("tolerate: %j is refused as it loads", async (tolerate, message) => {
  const space = spaceWith({}, [echo("a", { tolerate })]);
  expect(await space.run()).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("tolerate is normalized, as expect is", async () => {
  const cases = [echo("a", { compare: { normalize: ["trim"] }, tolerate: { value: " near" } })];
  expect((await spaceWith({ a: { value: "near\n" } }, cases).run()).stdout).toContain("0 pass, 1 advisory");
});

test("an advisory kills a mutant only under --strict", async () => {
  const [far, ...near] = casesOf([1, true], [7340, true], [7341, false]);
  const space = librarySpace(LIMIT, [far, ...near.map((each) => ({ ...each, level: "should" }))]);
  const survivors = async (...flags) =>
    mutantsIn(await space.mutate(["--json", "--cases", "0", "--jobs", "1", ...flags])).filter(
      ({ status }) => status !== "Killed",
    );
  expect(await survivors()).toHaveLength(3);
  expect(await survivors("--strict")).toEqual([]);
});
