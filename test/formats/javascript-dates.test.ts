// The files in the folder are as a release left them, and are never edited.
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../src/api/library.ts";

test("a Date still stands for a day, and only where the suite says so", async () => {
  const suite = join(import.meta.dirname, "1-javascript-dates/suite.yaml");
  const { report } = await run({ suite, subject: { name: "s", kinds: { echo: (input) => input } } });
  expect(Array.from(report.results, ({ verdict }) => verdict)).toEqual(["pass", "fail", "fail"]);
});
