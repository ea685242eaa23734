import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-input-gaps");
const stored = readFileSync(join(cwd, "gaps.yaml"), "utf8");
const LOSSY = ["--", "node", "adapter.js", "lossy"];

test("stored gaps with inputs still cover their causes", async () => {
  const subjects = ["--subject", "node adapter.js", "--subject", "node adapter.js lossy"];
  const flags = ["--gaps", "gaps.yaml", "--only-new", "--json", "--seed", "1", "--cases", "200"];
  const { status, stdout } = await invigil(["compare", "suite.yaml", ...subjects, ...flags], { cwd });
  const standings = new Set(JSON.parse(stdout).causes.map(({ gap, shownBy }) => gap ?? shownBy));
  expect([status, standings]).toEqual([0, new Set(["tabs", "line-ends", "list"])]);
});

test("a run overlooks them, and an update that drops the other gap keeps them", async () => {
  expect(await invigil(["run", "suite.yaml", "--gaps", "gaps.yaml", ...LOSSY], { cwd })).toMatchObject({ status: 0 });
  const space = workspace({ "gaps.yaml": stored });
  const update = ["gaps", "update", "suite.yaml", "--gaps", space.path("gaps.yaml"), ...LOSSY.slice(0, -1)];
  expect(await invigil(update, { cwd })).toMatchObject({ status: 0 });
  expect(space.read("gaps.yaml")).toBe(stored.replace(/ {2}- id: commas\n.*\n.*\n/, ""));
});

test.each([
  ["inputs: a, cases: [list]", 'has both "cases" and "inputs"'],
  ["kind: echo, cases: [list]", 'only for "inputs"'],
  ["inputs: { $regx: a }", "$regex"],
  ["inputs: { $save: a }", "saves {{a}} under inputs"],
  ["inputs: ", "is empty"],
])("a gap with %s is refused at its line", async (members, message) => {
  const space = workspace({ "gaps.yaml": `format: invigil/gaps@1\ngaps:\n  - { id: a, reason: b, ${members} }\n` });
  const { status, stderr } = await invigil(["run", "suite.yaml", "--gaps", space.path("gaps.yaml"), ...LOSSY], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).toContain("gaps.yaml:3:");
});
