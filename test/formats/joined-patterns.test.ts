// The files in the folder are as a release left them, and are never edited.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-joined-patterns");

test("a suite with $allOf and $firstItems still gives its stored report", async () => {
  const space = workspace();
  await invigil(["run", "suite.yaml", "--report", space.path("report.json"), "--", "node", "adapter.js"], { cwd });
  expect(space.read("report.json")).toBe(readFileSync(join(cwd, "report.json"), "utf8"));
});
