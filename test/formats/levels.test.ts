// The files in the folder are as a release left them, and are never edited.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-levels");

test("stored shards of a suite with levels still merge into the whole run's report", async () => {
  const space = workspace();
  await invigil(["merge", "../1-level-shards", "--out", space.path("r.json")], { cwd });
  expect(space.read("r.json")).toBe(readFileSync(join(cwd, "lenient.json"), "utf8"));
});

test.each([
  ["lenient", 0],
  ["strict", 1],
])("a suite with levels still gives the stored report of a %s subject, which verifies", async (subject, status) => {
  const space = workspace();
  expect(await invigil(["run", "--subject", subject, "--report", space.path("r.json")], { cwd })).toMatchObject({
    status,
  });
  expect(space.read("r.json")).toBe(readFileSync(join(cwd, `${subject}.json`), "utf8"));
  expect(await invigil(["verify", `${subject}.json`, "--suite", "suite.yaml"], { cwd })).toMatchObject({ status: 0 });
});
