// The files in the folder are as a release left them, and are never edited.
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-more-digest");

test("a report with a digest of the failed parts that it leaves out still opens", async () => {
  expect((await invigil(["render", "report.json"], { cwd })).stdout).toContain("… and 3 more parts");
});
