import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { numbered, script, suiteOf, trial } from "../../support/subjects.ts";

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

test("failures are capped, drawn from every group, and counted by cause", async () => {
  const cases = numbered(103).map((each, at) => ({ ...each, id: `${at < 100 ? "big" : "small"}/${at}` }));
  const { stdout } = await trial(cases, WRONG, ["--show", "4"]);
  expect(stdout.match(/^FAIL \S+/gm)).toEqual(["FAIL big/0", "FAIL big/1", "FAIL big/2", "FAIL small/100"]);
  expect(stdout).toMatch(/99 more not shown.*\n +103 +wrong value: .* big\/0\n/);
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
