import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-comparing");

test("a stored suite with every way to compare still gives its stored report", async () => {
  const space = workspace();
  await invigil(["run", "suite.yaml", "--report", space.path("report.json"), "--", process.execPath, "adapter.js"], {
    cwd,
  });
  expect(space.read("report.json")).toBe(readFileSync(join(cwd, "report.json"), "utf8"));
});

test("a stored report shows the raw answer and the difference after normalizing", async () => {
  const { output } = await invigil(["render", "report.json"], { cwd });
  expect(output).toMatch(
    /raw +\{"hex":"FF","stdout":"1 3"\}\n.*after normalizing\n +at +\/stdout\/1\n +expected +2\n +got +3\n/,
  );
  expect(output).toMatch(/got +"fe"\n +raw +"FE"\n/);
});
