import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-gaps");

test("stored pins, flaky and platform gaps, and a list of gaps files still give their stored report", async () => {
  const space = workspace();
  expect(await invigil(["run", "--report", space.path("report.json")], { cwd })).toMatchObject({ status: 0 });
  expect(space.read("report.json")).toBe(readFileSync(join(cwd, "report.json"), "utf8"));
});

test("a report with several wrong turns and a flaky gap still verifies", async () => {
  expect(await invigil(["verify", "report.json", "--suite", "suite.yaml"], { cwd })).toMatchObject({ status: 0 });
});
