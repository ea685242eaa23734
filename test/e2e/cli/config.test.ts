import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { splitCommand } from "../../../src/text/shell.ts";
import { workspace } from "../../support/invigil.ts";
import { gapsOf, numbered, script, suiteOf } from "../../support/subjects.ts";

const CONFIG = `format: invigil/config@1
suites: [numbers.json, errors.json]
subjects:
  good:
    command: node "my subject.cjs"
    cwd: good
    env: { PIN: 007, DEBUG: true }
    errors: { ValueError: Empty }
  poor:
    build: [node, -e, "fs.copyFileSync('poor.txt', 'poor.cjs')"]
    command: [node, poor.cjs]
    version: 1.10
    gaps: poor.gaps.json
    suites: [numbers.json]
out: out
`;

const project = (config = CONFIG) =>
  workspace({
    "p/invigil.yaml": config,
    "p/numbers.json": suiteOf(numbered(3), { name: "numbers" }),
    "p/errors.json": suiteOf(
      [
        { id: "empty", input: "", expect: { error: "Empty" } },
        { id: "env", input: "env", expect: { value: "007 true" } },
      ],
      { name: "errors" },
    ),
    "p/good/my subject.cjs": script(
      'if (r.input === "") return say({ error: { name: "ValueError" } }); if (r.input === "env") return say({ value: process.env.PIN + " " + process.env.DEBUG })',
    ),
    "p/poor.txt": script("return say({ value: 0 })"),
    "p/poor.gaps.json": gapsOf({ cases: ["c1", "c2"] }),
  });
const run = (space, ...args) => space.invigil(["run", "--config", "p/invigil.yaml", ...args]);

test("runs suites × subjects, each with its own folder, environment, gaps and error names", async () => {
  const space = project();
  const { status, stdout } = await run(space);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/numbers +good +poor\n +1.10\n─+\nc1 +pass +gap\nc2 +pass +gap\n─+\npass +3 +1\ngap +0 +2/),
  ]);
  expect(stdout).toContain("good on errors: 2 pass");
  expect(readdirSync(space.path("p/out"))).toEqual(["errors.good.json", "numbers.good.json", "numbers.poor.json"]);
});

test("a look at one case leaves the config's outputs alone", async () => {
  const space = project();
  const { status, output } = await run(space, "--case", "env", "--report", "one.json");
  expect([status, space.json("one.json").counts.pass, existsSync(space.path("p/out"))]).toEqual([0, 1, false]);
  expect(output).toContain('no case "env" in the suite "numbers", which is left out');
});

test("a subject that won't start exits 2, and the others still run", async () => {
  const space = project();
  await run(space);
  space.write("p/invigil.yaml", CONFIG.replace("cwd: good", "cwd: gone"));
  const { status, output } = await run(space);
  expect([status, readdirSync(space.path("p/out"))]).toEqual([2, ["numbers.poor.json"]]);
  expect(output).toMatch(/its folder .*gone does not exist/);
});

test.each([
  [
    "command: [node, poor.cjs]",
    "comand: [node, poor.cjs]",
    [],
    /invigil.yaml:11:5 +unknown key "comand"\n +Did you mean "command"/,
  ],
  [
    "command: [node, poor.cjs]",
    "command: node a.js | tee log",
    [],
    /invigil.yaml:11:5 +"command" has "\|", but no shell is used/,
  ],
  ["suites: [numbers.json]", "suites: [number.json]", [], /invigil.yaml:14:14 .*\n +Did you mean "numbers.json"/],
  ["errors.json]", "eror.json]", [], /invigil.yaml:2:24 +there is no suite file or preset/],
  ["poor.txt", "none.txt", [], /invigil.yaml:10:5 +the build exited with status 1/],
  ["", "", ["--subject", "goood"], /Did you mean "good"/],
  ["", "", ["--report", "r.json"], /Use --out FOLDER/],
])("a slip exits 2: %s → %s %j", async (right, wrong, flags, message) => {
  const { status, stderr } = await run(project(CONFIG.replace(right, wrong)), ...flags);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("a command in one string is split as people expect", () => {
  expect(splitCommand(String.raw` C:\bin\py.exe  -c 'a "b"' "c \"d\"" --x="e f" ""`)).toEqual([
    "C:\\bin\\py.exe",
    "-c",
    'a "b"',
    'c "d"',
    "--x=e f",
    "",
  ]);
  expect(() => splitCommand("a 'b")).toThrow("never closed");
});
