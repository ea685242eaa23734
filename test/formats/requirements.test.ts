// The files in the folder are as a release left them, and are never edited.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-requirements");

test("a suite's requirements keep their ids, levels and coverage, and its stored report verifies", async () => {
  const { stdout } = await invigil(["coverage", "suite.yaml", "report.json", "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject(JSON.parse(readFileSync(join(cwd, "coverage.json"), "utf8")));
  expect(await invigil(["verify", "report.json", "--suite", "suite.yaml"], { cwd })).toMatchObject({ status: 0 });
});
