import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { gapsOf, numbered, script, suiteOf, trial } from "../../support/subjects.ts";

const mustRefuse = ["a", "b", "c"].map((id) => ({ id, input: "bad", expect: { error: true } }));
const all = (reason) => ({ a: reason, b: reason, c: reason });

describe("a subject passes no must-refuse case", () => {
  test.each([
    ["crash", "process.exit(1)"],
    ["timeout", "hang()"],
    ["fault", 'return say({ fault: "oops" })'],
  ])("by a %s", async (reason, body) => {
    const run = await trial([...numbered(1), ...mustRefuse], script(`if (r.input === "bad") ${body}`), [
      "--timeout",
      "1",
    ]);
    expect(run.notPassed).toEqual(all(reason));
    expect(run.status).toBe(1);
  });
});

describe("refusing everything earns a warning", () => {
  test("over the line protocol", async () => {
    const run = await trial(mustRefuse, script('return say({ error: { name: "No" } })'));
    expect(run.stdout).toContain("never gave a value, so its refusals prove nothing");
  });

  test("under exec, where a broken script may exit 1 in silence", async () => {
    const run = await trial(mustRefuse, "process.exit(1)", ["--transport", "exec"]);
    expect(run.stdout).toContain("never gave a value, so its refusals prove nothing");
  });

  test("and one value is enough to be spared it", async () => {
    const run = await trial(
      [...numbered(1), ...mustRefuse],
      script('if (r.input === "bad") return say({ error: {} })'),
    );
    expect([run.status, run.stdout]).toEqual([0, expect.not.stringContaining("WARNING")]);
  });
});

describe("a skip", () => {
  const skipper = script('return say({ skip: "known" })');

  test("fails with no gaps file", async () => {
    expect((await trial(mustRefuse, skipper)).verdicts).toEqual(all("skip"));
  });

  test("counts only for the cases that the cited gap covers", async () => {
    const gaps = gapsOf({ cases: ["a"] }, { id: "other", cases: ["b"] });
    expect((await trial(mustRefuse, skipper, [], { gaps })).verdicts).toEqual({ a: "gap", b: "skip", c: "skip" });
  });
});

describe("exiting 0 early", () => {
  test("before the greeting gives exit status 2", async () => {
    const run = await trial(numbered(3), "");
    expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("exited with status 0 before it greeted")]);
  });

  test("after the greeting passes nothing", async () => {
    const run = await trial(numbered(5), 'console.log(\'{"invigil":1,"name":"x"}\')');
    expect([run.status, run.report.counts.fail]).toEqual([1, 5]);
  });

  test("after half of the answers fails the other half", async () => {
    const run = await trial(numbered(6), script("if (r.input >= 3) process.exit(0)"));
    expect(run.notPassed).toEqual({ c3: "crash", c4: "crash", c5: "crash" });
  });
});

test.each([
  ['"value":1,"error":{"name":"E"}', "value and error"],
  ['"other":1', "This one has none"],
  ['"value":0,"value":1', 'the member "value" is repeated'],
  ['"value":{"a":1,"a":1}', 'the member "a" is repeated'],
  ['"error":"no"', '"error" is not an object'],
  ['"skip":true', '"skip" is not a string'],
  ['"valueBase64":"@@"', "not standard Base64"],
  ['"value":NaN', 'found "NaN"'],
])("the answer {%s} breaks the protocol", async (members, cause) => {
  const body = `if (r.input === 1) { write('{"id":' + r.id + ',${members}}\\n'); return true; }`;
  const run = await trial(
    numbered(3).map((each) => ({ ...each, expect: { any: true } })),
    script(body),
  );
  expect(run.notPassed).toEqual({ c1: "protocol" });
  expect(run.stdout).toContain(cause);
});

describe("ids", () => {
  test("a second answer never replaces the first, and fails the run", async () => {
    const run = await trial(numbered(3), script('if (r.input === 1) say({ value: "wrong" })'));
    expect(run.notPassed).toEqual({ c1: "mismatch" });
    expect(run.report.problems).toEqual([{ reason: "protocol", message: expect.stringContaining("twice") }]);
  });

  test("a right answer given twice fails the run", async () => {
    const run = await trial(numbered(3), script("if (r.input === 2) say({ value: 2 })"));
    expect([run.status, run.notPassed]).toEqual([1, {}]);
    expect(run.report.problems).toEqual([{ reason: "protocol", message: expect.stringContaining("twice") }]);
  });

  test("an id never asked fails the case that causes it", async () => {
    const run = await trial(numbered(3), script("if (r.input === 1) say({ id: 999999, value: 1 })"));
    expect(run.notPassed).toEqual({ c1: "protocol" });
  });

  test("an id never asked fails the run when it comes after the last answer", async () => {
    const run = await trial(numbered(3), script("", { after: `write('{"id":99,"value":1}\\n')` }));
    expect([run.status, run.report.problems[0].reason]).toEqual([1, "protocol"]);
  });

  test("a failing exit after the last answer fails the run", async () => {
    const run = await trial(numbered(3), script("", { after: "process.exit(3)" }));
    expect([run.status, run.notPassed, run.report.problems[0].reason]).toEqual([1, {}, "crash"]);
  });
});

test.each([
  ["9007199254740993", "9007199254740992", /expected +9007199254740993\n +got +9007199254740992/],
  ["1", '"1"', /expected +1\n +got +"1"/],
  ["1", "true", /expected +1\n +got +true/],
  ['{"a":{}}', '{"a":{"b":null}}', /at +\/a\/b\n +expected +\(absent\)\n +got +null/],
  ['"caf\u00e9"', '"cafe\u0301"', /expected +"caf\\u00e9"\n +got +"cafe\\u0301"/],
  ['{"\u00e9":1}', '{"e\u0301":1}', /\(\/\\u00e9\)/],
  ['"a b"', '"a\u00a0b"', /got +"a\\u00a0b"/],
  ['"pa"', '"p\u0430"', /U\+0430 in place of U\+0061/],
])("expecting %s, the answer %s is a mismatch that can be seen", async (wanted, given, diff) => {
  const suite = `{format: invigil/suite@1, name: s, kind: k, cases: [{id: a, expect: {value: ${wanted}}}]}`;
  const run = await trial(suite, script(`write('{"id":' + r.id + ',"value":${given}}\\n'); return true`));
  expect(run.verdicts).toEqual({ a: "mismatch" });
  expect(run.stdout).toMatch(diff);
});

test.each([
  ['{ skip: "x" }', "skip"],
  ['{ fault: "x" }', "fault"],
  ['{ error: { name: "E" } }', "mismatch"],
])("with %s on both sides of a sameAs, neither passes", async (answer, reason) => {
  const cases = [
    { id: "a", expect: { sameAs: "b" } },
    { id: "b", expect: { sameAs: "a" } },
    { id: "c", expect: { differsFrom: "a" } },
  ];
  expect((await trial(cases, script(`return say(${answer})`))).verdicts).toEqual(all(reason));
});

describe("turn 1 of 5", () => {
  const talk = [{ id: "talk", input: 0, turns: [1, 2, 3, 4, 5].map((n) => ({ input: n, expect: { value: n } })) }];

  test("answered wrongly fails the case there", async () => {
    const run = await trial(talk, script("if (r.input === 1) return say({ value: 0 })"));
    expect(run.report.results[0]).toMatchObject({
      verdict: "fail",
      reason: "mismatch",
      turn: 1,
      input: 1,
      answer: { value: 0 },
    });
    expect(run.report.results[0].notReached).toBeUndefined();
  });

  test("crashing leaves four turns not reached", async () => {
    const run = await trial(talk, script("if (r.input === 1) process.exit(9)"));
    expect(run.report.results[0]).toMatchObject({ reason: "crash", turn: 1, notReached: 4 });
    expect(run.stdout).toContain("crashed at turn 1; 4 turns not reached");
  });

  test("answered wrongly under a gap does not hide a crash at turn 3", async () => {
    const body = "if (r.input === 1) return say({ value: 0 }); if (r.input === 3) process.exit(9)";
    expect((await trial(talk, script(body), [], { gaps: gapsOf({ cases: ["talk"] }) })).verdicts).toEqual({
      talk: "crash",
    });
  });

  test("is never passed by refusing the opening", async () => {
    const run = await trial([{ ...talk[0], expect: { any: true } }], script("return say({ error: {} })"));
    expect(run.report.results[0]).toMatchObject({ reason: "mismatch", turn: 0, notReached: 5 });
  });
});

test("a gap excuses a crash only where it says so", async () => {
  const gaps = gapsOf({ cases: ["c1"] }, { id: "crashes", cases: ["c2"], fails: ["crash"] });
  const run = await trial(numbered(3), script("if (r.input > 0) process.exit(9)"), [], { gaps });
  expect(run.notPassed).toEqual({ c1: "crash", c2: "gap" });
});

describe("a run that would judge nothing exits 2", () => {
  test("when the subject claims no feature that the cases require", async () => {
    const cases = numbered(2).map((each) => ({ ...each, requires: ["unicode"] }));
    const run = await trial(cases, script("", { greeting: { features: ["ascii"] } }));
    expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("claims the features of no selected case")]);
  });

  test("when every case is disabled", async () => {
    const run = await trial([{ id: "a", disabled: "Later." }]);
    expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("is disabled")]);
  });

  test.each([
    [["--filter", "nothing*"], 'the filter "nothing*" selects no case'],
    [["--filter", "c0", "--filter", "d*"], 'the filter "d*" selects no case'],
    [["--case", "c00"], 'Did you mean "c0"?'],
    [["--tag", "slow"], 'the tag "slow" selects no case'],
    [["--shard", "3/3"], "the shard 3/3 has no case"],
    [["--shard", "0/3"], "is not I/N"],
    [["--root", "nowhere"], "the root nowhere does not exist"],
  ])("with %j", async (flags, message) => {
    const run = await trial(numbered(2), script(), flags);
    expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test.each([
    ["empty.json", "no cases"],
    ["json-schema", "tests/draft2020-12"],
    ["toml@1.0.0", "tests/files-toml-1.0.0"],
    ["jsonpath", "cts.json"],
    ["json-patch", "tests.json"],
    ["jcs", "testdata/input"],
    ["funora", "vector files"],
    ["flowspec2", "*.ctk.json"],
  ])("with a root that has none of the files of %s", async (suite, lacking) => {
    const space = workspace({ "subject.cjs": script(), "empty.json": suiteOf([]) });
    const run = await space.invigil(["run", suite, "--root", ".", "--", "node", "subject.cjs"]);
    expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(lacking)]);
    expect(run.stderr).not.toMatch(/no suite file or preset|\n +at /);
  });
});
