import { appendFileSync, cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";
import { suiteOf } from "../../support/subjects.ts";

const [oracle, oracleLine, transport] = Array.from(
  readFileSync(join(PROJECT, "CONTRIBUTING.md"), "utf8").matchAll(/```ts\n(.*?)```/gs),
  ([, code]) => code,
);

test("the guide's oracle and transport each take one file and one line, and the source runs without the bundler", async () => {
  const space = workspace({
    "suite.json": suiteOf([{ id: "written", input: 12, expect: { startsWith: "1" } }], {
      import: [
        { files: "data.json", each: "/{t}", id: "${t.id}", input: "${t.in}", expect: { startsWith: "${t.out}" } },
      ],
    }),
    "data.json": [
      { id: "right", in: 34, out: "3" },
      { id: "wrong", in: 56, out: "6" },
    ],
    "echo.cjs": "process.stdout.write(process.argv[2])",
  });
  for (const name of ["src", "package.json"]) cpSync(join(PROJECT, name), space.path(name), { recursive: true });
  symlinkSync(join(PROJECT, "node_modules"), space.path("node_modules"), "junction");
  space.write("src/judge/oracles/starts-with.ts", oracle);
  appendFileSync(space.path("src/judge/oracles/table.ts"), oracleLine);
  space.write("src/subject/transports/argument.ts", transport);
  appendFileSync(space.path("src/subject/transports/table.ts"), 'export { argument } from "./argument.ts";\n');

  const args = ["--import", "tsx", "src/cli/main.ts", "run", "suite.json", "--transport", "argument", "--"];
  const runWith = (...command) => exec("node", [...args, ...command], { cwd: space.folder });
  const [{ output }, absent] = await Promise.all([runWith("node", "echo.cjs"), runWith("./absent")]);
  expect([absent.status, absent.stderr]).toEqual([2, expect.stringContaining("./absent")]);
  expect(output).toMatch(/FAIL wrong.*expected +text that starts with "6".*2 pass, 1 fail/s);
});
