import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-code-warnings");

test("a stored report with the digest of its judge and with warnings still verifies against its module", async () => {
  const { status, stdout } = await invigil(["verify", "report.json", "--suite", "suite.js"], { cwd });
  expect([status, stdout]).toEqual([0, expect.stringContaining("conforms, with warnings")]);
});

test("a report that the first release made of the same module still verifies", async () => {
  expect(await invigil(["verify", "first-release.json", "--suite", "suite.js"], { cwd })).toMatchObject({ status: 0 });
});
