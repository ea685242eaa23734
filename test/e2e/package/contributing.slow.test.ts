import { appendFileSync, cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";
import { suiteOf } from "../../support/subjects.ts";

const [oracle, oracleLine, transport, setting, settingUse, work, view, flags, commandLine] = Array.from(
  readFileSync(join(PROJECT, "CONTRIBUTING.md"), "utf8").matchAll(/```ts\n(.*?)```/gs),
  ([, code]) => code,
);

test("the guide's oracle, transport, setting and command work as it says, and the source runs without the bundler", async () => {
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
  const insert = (file, before, text) => space.write(file, space.read(file).replace(before, `${text}$&`));
  insert("src/settings/table.ts", 'exec: "', 'argument: "gives the input as an argument",');
  insert("src/settings/table.ts", "secrets: {", setting);
  insert("src/subject/process/launch.ts", "INVIGIL_PROTOCOL:", settingUse);
  space.write("src/commands/kinds.ts", work);
  space.write("src/render/terminal/kinds.ts", view);
  space.write("src/cli/commands/kinds.ts", flags);
  insert("src/cli/main.ts", "list: ()", commandLine);
  const invigil = (...words) => exec("node", ["--import", "tsx", "src/cli/main.ts", ...words], { cwd: space.folder });

  const runWith = (...words) => invigil("run", "suite.json", "--transport", "argument", ...words);
  const [{ output }, absent, localized, kinds] = await Promise.all([
    runWith("--", "node", "echo.cjs"),
    runWith("--", "./absent"),
    runWith("--locale", "tlh", "--", "node", "-p", "process.env.LC_ALL"),
    invigil("kinds", "suite.json"),
  ]);
  expect(localized.output).toMatch(/got +"?tlh.*--locale tlh/s);
  expect(kinds.stdout).toBe("echo\n");
  expect([absent.status, absent.stderr]).toEqual([2, expect.stringContaining("./absent")]);
  expect(output).toMatch(/FAIL wrong.*expected +text that starts with "6".*2 pass, 1 fail/s);
});
