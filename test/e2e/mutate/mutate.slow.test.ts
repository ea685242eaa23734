import { Ajv } from "ajv";
import { schema } from "mutation-testing-report-schema";
import { expect, test } from "vitest";
import { adapterFor, LIMIT, librarySpace, mutantsIn, snapshot } from "./library.ts";

test("finds the inputs at a boundary, and writes cases that kill what the suite missed", async () => {
  const space = librarySpace();
  const found = await space.mutate(["--out", "holes.yaml", "--jobs", "1"]);
  expect(found.status, found.output).toBe(1);
  expect(found.stdout).toMatch(
    /library\.cjs:1:23 {2}boundary\n +source +const fits = \(n\) => n < 7341;\n +changed to +.* n <= 7341;\n.*\n +input +7341\n +original +false\n +mutant +true/,
  );
  expect(found.stdout).toMatch(/library\.cjs +25% +1 +3 +0 +0/);
  const run = () => space.invigil(["run", "holes.yaml", "--", "node", "subject.cjs"]);
  expect((await run()).stdout).toContain("2 pass");
  space.write("library.cjs", LIMIT.replace("7341", "7340"));
  expect((await run()).stdout).toContain("1 pass, 1 fail");
});

test("--json is valid under Stryker's schema, and the subject's folder stays as it was", async () => {
  const space = librarySpace();
  const before = snapshot(space.folder);
  const outcome = await space.mutate(["--json", "--cases", "0", "--jobs", "1"]);
  const ajv = new Ajv({ strict: false, validateFormats: false });
  expect(ajv.validate(schema, JSON.parse(outcome.stdout)), ajv.errorsText()).toBe(true);
  expect(mutantsIn(outcome).map(({ status }) => status)).toEqual(["Survived", "Survived", "Survived", "Killed"]);
  expect(outcome.status).toBe(0);
  expect(snapshot(space.folder)).toEqual(before);
});

test("exits 2 when the copy is not what runs", async () => {
  const space = librarySpace();
  space.write("subject.cjs", adapterFor(space.path("library.cjs")));
  const { status, stdout, stderr } = await space.mutate(["--jobs", "1"]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("the copy is not what runs: no case notices when library.cjs is made to fail");
});

test.each([
  [["--source", "lib/*.js"], '--source "lib/*.js" matches no file'],
  [["--source", "*.json"], "matches no source file in JavaScript"],
  [["--source", "!library.cjs"], "--source leaves no file"],
  [["--out", "suite.json"], "suite.json"],
  [["--html", "library.cjs"], "library.cjs"],
])("refuses %j before it starts the subject", async (flags, message) => {
  const space = librarySpace(LIMIT, undefined, { "subject.cjs": "console.error('started'); process.exit(3)" });
  const { status, stderr } = await space.mutate(flags);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain("started");
});
