import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { numbered, suiteOf } from "../../support/subjects.ts";

const ADAPTER = `import { serve } from "${pathToFileURL(join(PROJECT, "dist/adapter.js"))}";
function echo(input) {
  for (const method of ["log", "info", "debug", "dir", "group", "count"]) console[method]("by " + method);
  console.groupEnd();
  console.table(["by table"]);
  console.log('{"id":1,"value":"forged"}');
  process.stdout.write("by write\\n");
  return input;
}
serve({ name: "x", kinds: { echo } });`;

const env = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };

for (const command of [["bun"], ["deno", "run", "--allow-env", "--allow-read"]] as const) {
  describeWith([command[0]], `serve() under ${command[0]}`, () => {
    const space = workspace({ "suite.json": suiteOf(numbered(3)), "adapter.mjs": ADAPTER });

    test("sends what the library prints to stderr", async () => {
      const run = await space.invigil(["run", "suite.json", "--stderr", "--", ...command, "adapter.mjs"], { env });
      expect([run.status, run.stdout]).toEqual([0, expect.not.stringContaining("WARNING")]);
      for (const way of ["log", "info", "debug", "dir", "group", "count", "table", "write"]) {
        expect(run.stderr).toContain(`by ${way}`);
      }
    });

    test("passes every check of doctor", async () => {
      const { status, output } = await space.invigil(["doctor", "--", ...command, "adapter.mjs"], { env });
      expect(status, output).toBe(0);
    });
  });
}
