import { expect, test } from "vitest";
import { invigil, PROJECT, workspace } from "../../support/invigil.ts";

test("five shards of CommonMark merge into each of three subjects' reports", async () => {
  const space = workspace();
  const base = ["run", "commonmark", "--config", `${PROJECT}/examples/commonmark/invigil.yaml`];
  for (const shard of [1, 2, 3, 4, 5]) await invigil([...base, "--shard", `${shard}/5`, "--out", space.path("cm")]);
  await invigil([...base, "--out", space.path("cm-whole")]);
  expect((await space.invigil(["merge", "cm", "--out-dir", "cm-merged"])).status).toBe(0);
  for (const name of ["commonmark", "markdown-it", "marked"])
    expect(space.read(`cm-merged/commonmark.${name}.json`)).toBe(space.read(`cm-whole/commonmark.${name}.json`));
  expect((await space.invigil(["merge", "cm", "--out", "x.json"])).stderr).toContain("--out-dir");
});
