import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../src/api/index.ts";
import { invigil } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-refuses");

test("a stored config with refuses, and a stored suite with folders and modes, still pass", async () => {
  const { status, stdout } = await invigil(["run"], { cwd });
  expect([status, stdout]).toEqual([0, expect.stringContaining("2 pass")]);
});

test("run() takes refuses for a program", async () => {
  const subject = { command: ["node", "filter.cjs"], cwd, transport: "exec" as const, refuses: ["SyntaxError"] };
  const { report } = await run({ suite: join(cwd, "json.suite.yaml"), subject });
  expect(report.results.map(({ verdict }) => verdict)).toEqual(["pass", "pass"]);
});
