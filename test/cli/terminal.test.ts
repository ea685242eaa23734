import { expect, test } from "vitest";
import { CLI, exec, workspace } from "../support/invigil.ts";
import { describeWith } from "../support/needs.ts";
import { numbered, script, suiteOf, trial } from "../support/subjects.ts";

const ESC = "\u001b";
const WRONG = script("return say({ value: { a: [1, 3] } })");

test("a failure has its place, its input, the differing member and a rerun", async () => {
  const run = await trial(
    "format: invigil/suite@1\nname: s\nkind: k\ncases:\n  - { id: one, input: x, expect: { value: { a: [1, 2] } } }",
    WRONG,
  );
  expect(run.stdout.replace(/node \S+invigil.cjs/, "invigil")).toBe(`FAIL one  wrong answer
    case      suite.yaml:5:5
    input     "x"
    at        /a/1
    expected  2
    got       3
    rerun     invigil run suite.yaml --case one -- node subject.cjs

✗ subject on s: 0 pass, 1 fail
`);
});

test("hostile ids and messages stay text, and each rerun command runs just its case", async () => {
  const ids = [
    "it's $(touch x) `y`",
    `${ESC}[2J\u009b`,
    "a\n::error::b",
    "::error::",
    "##[error]",
    "-x",
    "nul\0",
    "\ud800!",
  ];
  const source = script('return say({ fault: "::error::" + r.input + "\\n::warning::\\u202e" })');
  const run = await trial(
    ids.map((id) => ({ id, input: id, expect: { value: 1 } })),
    source,
  );
  expect(run.output).not.toMatch(/[^\P{C}\n]|^\s*::|##\[/mu);
  const reruns = Array.from(run.stdout.matchAll(/rerun +(.*)/g), ([, command]) => command);
  for (const [at, command] of reruns.entries()) {
    await exec("bash", ["-c", command.replace(" -- ", " --report one.json -- ")], { cwd: run.folder });
    expect(run.json("one.json").results.map(({ id }) => id)).toEqual([ids[at]]);
  }
  expect(reruns).toHaveLength(ids.length);
});

test("failures are capped, drawn from every group, and counted by group", async () => {
  const cases = numbered(103).map((each, at) => ({ ...each, id: `${at < 100 ? "big" : "small"}/${at}` }));
  const { stdout } = await trial(cases, WRONG, ["--show", "4"]);
  expect(stdout.match(/^FAIL \S+/gm)).toEqual(["FAIL big/0", "FAIL big/1", "FAIL small/100", "FAIL small/101"]);
  expect(stdout).toMatch(/99 more not shown.*\n +big\/\*\*: 100 mismatch\n +small\/\*\*: 3 mismatch/);
});

describeWith(["script"], "on a terminal", () => {
  const onTerminal = (env) => {
    const space = workspace({ "suite.json": suiteOf(numbered(10)), "subject.cjs": script("sleep(60)") });
    return exec("script", ["-qec", `node '${CLI}' run suite.json -- node subject.cjs`, "/dev/null"], {
      cwd: space.folder,
      env: { TERM: "xterm", ...env },
    });
  };

  test("there is a progress bar and colour", async () => {
    const { stdout } = await onTerminal({});
    expect(stdout).toMatch(/█+░* \d+\/10/);
    expect(stdout).toContain(`${ESC}[32m10 pass`);
  });

  test("NO_COLOR takes the colour away", async () => {
    expect((await onTerminal({ NO_COLOR: "1" })).stdout).toContain("✓ subject on suite: 10 pass");
  });
});

test("list and show", async () => {
  const space = workspace({
    "s.json": suiteOf([...numbered(2), { id: "slow", tags: ["slow"], input: { a: 1 } }], { optIn: ["slow"] }),
  });
  const out = async (...args) => (await space.invigil(args)).stdout;
  expect(await out("list", "s.json")).toBe("c0\nc1\n");
  expect(JSON.parse(await out("list", "s.json", "--tag", "slow", "--json"))).toMatchObject({
    id: "slow",
    kind: "echo",
    place: { file: "s.json", line: 1 },
  });
  expect(await out("show", "s.json", "slow")).toMatch(/^s.json:1:\d+\n\{\n {2}"id": "slow",[\s\S]*"a": 1/);
  expect(await out("show", "s.json", "slow", "--request")).toBe('{"id":1,"kind":"echo","input":{"a":1}}\n');
});

test.each([
  [["rnu"], "Did you mean run?"],
  [["run"], "this folder has no invigil.yaml"],
  [["run", "s.json", "node", "x.js"], `goes after "--"`],
  [["run", "s.json", "--"], 'no command follows "--"'],
  [["run", "S.json", "--", "node"], 'Did you mean "s.json"?'],
  [["run", "s.json", "--jobs", "0", "--", "node"], "whole number from 1"],
  [["run", "s.json", "--timeout", "5s", "--", "node"], "number of seconds"],
  [["run", "s.json", "--gaps", "none.yaml", "--", "node"], "none.yaml  cannot be read: there is no such file"],
  [["run", "s.json", "--report", "s.json", "--", "node"], "would be overwritten"],
  [["run", "s.json", "--report", "s.json/r.json", "--", "node", "x.cjs"], "cannot be written"],
])("%j exits 2 and says why", async (args, message) => {
  const run = await workspace({ "s.json": suiteOf(numbered(1)), "x.cjs": script() }).invigil(args);
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(message)]);
});
