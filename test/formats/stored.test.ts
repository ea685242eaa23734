// The files in each numbered folder are as a release left them, and are never edited.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1");

test("a suite, gaps file and config of format 1 still give their stored report", async () => {
  const space = workspace();
  await invigil(["run", "--report", space.path("report.json")], { cwd });
  expect(space.read("report.json")).toBe(readFileSync(join(cwd, "report.json"), "utf8"));
});

test("a report of format 1 still verifies against its suite", async () => {
  expect(await invigil(["verify", "report.json", "--suite", "suite.yaml"], { cwd })).toMatchObject({ status: 0 });
});
