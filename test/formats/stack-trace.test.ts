import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { invigil, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-stack-trace");

test("stored shards with the stack-trace warning still merge into the stored whole, which verifies", async () => {
  const space = workspace();
  await invigil(["merge", "shard-1.json", "shard-2.json", "--out", space.path("all.json")], { cwd });
  expect(space.read("all.json")).toBe(readFileSync(join(cwd, "whole.json"), "utf8"));
  const { status, stdout } = await invigil(["verify", "whole.json", "--suite", "suite.yaml"], { cwd });
  expect([status, stdout]).toEqual([0, expect.stringContaining("conforms, with warnings")]);
});
