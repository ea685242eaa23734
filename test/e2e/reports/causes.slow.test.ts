import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { script, suiteOf } from "../../support/subjects.ts";

const cases = (kind, inputs) =>
  inputs.map((input) => ({ id: `${kind}/${input}`, kind, input, expect: { value: input } }));
const NUMBERS = Array.from({ length: 12 }, (_, at) => 120 - 10 * at);
const SUITE = suiteOf([...cases("add", [1, 2, 3]), ...cases("div", NUMBERS), ...cases("mod", [5])]);
const BUGS = script(`
  if (r.kind === "add") return say({ value: r.input + 1 });
  return say({ fault: "RangeError: " + r.input + " is too large\\n    at " + __filename + ":3:1" });`);

function spaceWith(subject = BUGS) {
  const space = workspace({ "suite.json": SUITE, "subject.cjs": subject });
  const run = (flags, options) => space.invigil(["run", "suite.json", ...flags, "--", "node", "subject.cjs"], options);
  return { ...space, run, lines: (name) => space.read(name).trimEnd().split("\n").map(JSON.parse) };
}

test("the terminal, Markdown and --causes list the causes, and render gives the same", async () => {
  const space = spaceWith();
  const { stdout } = await space.run(["--causes", "run.jsonl", "--markdown", "m.md", "--report", "r.json"]);
  const list =
    /13 {2}fault: RangeError: … is too large {2}mod\/5\n +3 {2}add: wrong value: too great a number {2}add\/1\n/;
  expect(stdout).toMatch(list);
  expect(stdout.match(/^FAIL \S+/gm).slice(0, 2)).toEqual(["FAIL mod/5", "FAIL add/1"]);
  expect(space.read("m.md")).toContain("| `fault: RangeError: … is too large` | `mod/5` | 13 |");
  const [top, next] = space.lines("run.jsonl");
  expect(top).toMatchObject({ count: 13, example: { id: "mod/5", input: 5, fault: "RangeError: 5 is too large" } });
  expect(top.rerun).toMatch(/ --case mod\/5 -- node subject.cjs$/);
  expect(next.cases).toEqual(["add/1", "add/2", "add/3"]);

  expect((await space.invigil(["render", "r.json"])).stdout).toMatch(list);
  expect(await space.invigil(["render", "r.json", "--causes", "render.jsonl"])).toMatchObject({ stdout: "" });
  const essence = ({ cause, count, cases }) => [cause, count, cases];
  expect(space.lines("render.jsonl").map(essence)).toEqual([top, next].map(essence));
});

test("every view divides wrong verdicts by what the passing inputs lack", async () => {
  const inputs = [..."@[."].flatMap((mark) => [1, 2, 3, 4, 5, 6].map((n) => `${n}.${mark}`));
  const space = spaceWith(script(`return say({ value: r.input.endsWith(".") });`));
  space.write(
    "suite.json",
    suiteOf(inputs.map((input, at) => ({ id: `c${at}`, kind: "valid", input, expect: { value: true } }))),
  );
  const { stdout } = await space.run(["--causes", "c.jsonl", "--markdown", "m.md", "--report", "r.json"]);
  await space.invigil(["render", "r.json", "--suite", "suite.json", "--html", "p.html"]);
  for (const text of [stdout, ...["c.jsonl", "m.md", "p.html"].map((name) => space.read(name))])
    expect(text).toMatch(/false in place of true, for an input with \S+@/);
});

test("--causes leaves no earlier list behind, and replaces no other file", async () => {
  const space = spaceWith();
  await space.run(["--causes", "c.jsonl"]);
  expect(await space.run(["--causes", "c.jsonl", "--case", "nowhere"])).toMatchObject({ status: 2 });
  expect(space.lines("c.jsonl")).toMatchObject([{ cause: "could not run", count: 0 }]);
  space.write("subject.cjs", script(""));
  expect(await space.run(["--causes", "c.jsonl"])).toMatchObject({ status: 0 });
  expect(space.read("c.jsonl")).toBe("");
  space.write("inputs.jsonl", '{"cause":"mine"}\n');
  expect(await space.run(["--causes", "inputs.jsonl"])).toMatchObject({ status: 2 });
  expect(space.read("inputs.jsonl")).toBe('{"cause":"mine"}\n');
});

test("an example leaves out a long member, and says so", async () => {
  const space = spaceWith(script(`return say({ value: "x".repeat(20000) });`));
  await space.run(["--causes", "c.jsonl", "--case", "mod/5"]);
  const [{ example }] = space.lines("c.jsonl");
  expect([example.input, example.answer, example.omitted]).toEqual([5, undefined, ["answer"]]);
});

test("a fault's line holds no secret or folder, and is no part of a pin", async () => {
  const space = spaceWith(
    script(`return r.kind === "add" ? say({ value: r.input }) :
    say({ fault: process.env.WORD + " " + process.env.API_TOKEN + " in " + __filename });`),
  );
  const env = { WORD: "Denied", API_TOKEN: "first-half\nsecond-half" };
  await space.run(["--report", "r.json"], { env });
  expect(space.json("r.json").results.at(-1).fault).toBe("Denied {{secret API_TOKEN}} in …/subject.cjs");
  await space.invigil(["gaps", "update", "suite.json", "--gaps", "g.yaml", "--", "node", "subject.cjs"], { env });
  expect(await space.run(["--gaps", "g.yaml"], { env: { ...env, WORD: "Refused" } })).toMatchObject({ status: 0 });
});

test("of a Python traceback, the line that names the error is kept", async () => {
  const fault =
    'Traceback (most recent call last):\n  File "a.py", line 1, in f\n    1 / 0\nZeroDivisionError: division by zero\n';
  const space = spaceWith(script(`return say({ fault: ${JSON.stringify(fault)} });`));
  await space.run(["--causes", "c.jsonl"]);
  expect(space.lines("c.jsonl").map(({ cause }) => cause)).toEqual(["fault: ZeroDivisionError: division by zero"]);
});

test("compare takes one fault in several kinds for one cause", async () => {
  const space = spaceWith();
  space.write("echo.cjs", script(""));
  const { stdout } = await space.invigil([
    "compare",
    "suite.json",
    "--cases",
    "0",
    "--subject",
    "node echo.cjs",
    "--subject",
    "node subject.cjs",
  ]);
  expect(stdout).toContain("They disagree on 16, for 2 causes");
});
