// The files in the folder are as a release left them, and are never edited.
import { join } from "node:path";
import { expect, test } from "vitest";
import { subjectSource } from "../e2e/explore/subjects.ts";
import { workspace } from "../support/invigil.ts";

test("a suite of captured calls is still varied within their types", async () => {
  const space = workspace({
    "a.mjs": subjectSource("({ text }) => text.length"),
    "b.mjs": subjectSource('({ text }) => (typeof text === "string" ? text.length : -1)'),
  });
  const suite = join(import.meta.dirname, "1-captured-calls/suite.yaml");
  const flags = ["--subject", "node a.mjs", "--subject", "node b.mjs", "--cases", "300", "--seed", "1"];
  expect(await space.invigil(["compare", suite, ...flags])).toMatchObject({ status: 0 });
});
