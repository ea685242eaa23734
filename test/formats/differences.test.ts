import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-differences");

test("a stored gap that lists its differences still accepts them", async () => {
  const subjects = ["--subject", "node adapter.js", "--subject", "node adapter.js port"];
  const flags = ["--gaps", "gaps.yaml", "--only-new", "--json", "--seed", "1", "--cases", "40"];
  const { status, stdout } = await invigil(["compare", "suite.yaml", ...subjects, ...flags], { cwd });
  const standings = new Set(JSON.parse(stdout).causes.map(({ gap, shownBy }) => gap ?? shownBy));
  expect([status, standings]).toEqual([0, new Set(["negative", "unlucky"])]);
});

test("a stored pin of the members that includes names still fits", async () => {
  const run = await invigil(["run", "suite.yaml", "--gaps", "gaps.yaml", "--", "node", "adapter.js", "port"], { cwd });
  expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining("1 gap") });
});
