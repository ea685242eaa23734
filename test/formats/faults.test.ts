// The files in the folder are as a release left them, and are never edited.
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-faults");

test("a report with a fault's first line still opens, and shows it", async () => {
  expect((await invigil(["render", "report.json"], { cwd })).stdout).toMatch(/fault +RangeError: 5 is too large/);
});
