// The files in the folder are as a release left them, and are never edited.
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-answer-keys");

test("a report with every answer of a judged case still verifies", async () => {
  expect(await invigil(["verify", "report.json", "--suite", "suite.js"], { cwd })).toMatchObject({ status: 0 });
});

test.each([
  ["the same failure", [], 0, /No case differs/],
  ["a wrong turn past the judge's", ["last"], 1, /turn +3\n +got +value null\n +before +value "last"/],
])("its pin and its answerKeys still tell %s", async (_, wrong, status, change) => {
  const report = workspace().path("report.json");
  const run = ["run", "suite.js", "--gaps", "gaps.yaml", "--report", report, "--", "node", "adapter.js", ...wrong];
  expect(await invigil(run, { cwd })).toMatchObject({ status });
  const stdout = expect.stringMatching(change);
  expect(await invigil(["diff", "report.json", report], { cwd })).toMatchObject({ status, stdout });
});
