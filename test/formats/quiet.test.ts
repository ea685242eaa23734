// The files in the folder are as a release left them, and are never edited.
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSuite, run } from "../../src/api/index.ts";

test("a suite with quiet times and a request's target still opens, and gives its verdicts", async () => {
  const get = async (path, { url }) => (await fetch(url + path)).status;
  const suite = join(import.meta.dirname, "1-quiet/suite.yaml");
  const { report } = await run({ suite, subject: { name: "client", kinds: { get } } });
  expect((await loadSuite(suite)).cases.map(({ http }) => http?.quiet)).toEqual([0.1, 0, 0.05]);
  expect(report.results).toMatchObject([
    { verdict: "pass" },
    { verdict: "fail", note: expect.stringContaining("$length") },
    { verdict: "pass" },
  ]);
});
