import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SETTINGS_PAGE, withSettingsTable } from "../../../scripts/settings-page.ts";
import { run } from "../../../src/api/index.ts";
import { workspace } from "../../support/invigil.ts";

test("the manual has the table of today's settings", () => {
  const page = readFileSync(SETTINGS_PAGE, "utf8");
  expect(page).toContain("| `--max-line MIB` | `maxLine` |");
  expect(withSettingsTable(page)).toBe(page);
});

test("a flag, a config and the library refuse the same value, each in its own terms", async () => {
  const subjects = { a: { command: "a", jobs: 2000 } };
  const { invigil } = workspace({ "invigil.json": { format: "invigil/config@1", suites: ["s.json"], subjects } });
  const outputs = await Promise.all(
    [["--jobs", "2000"], ["--max-line", "600"], []].map((flags) => invigil(["run", ...flags])),
  );
  expect(outputs.map(({ stderr }) => stderr)).toEqual([
    expect.stringContaining("It must be a whole number from 1 to 1024."),
    expect.stringContaining("It must be a number of MiB above 0, up to 500."),
    expect.stringMatching(/^invigil.json:1:\d+ +"jobs" must be at most 1024/),
  ]);
  await expect(run({ suite: "s.json", subject: { command: ["a"] }, jobs: 2000 })).rejects.toThrow(
    "run(): jobs must be a whole number from 1 to 1024, not 2000",
  );
});
