import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, exec, PROJECT, workspace } from "../../support/invigil.ts";
import { numbered, script, suiteOf } from "../../support/subjects.ts";

const DIST = join(PROJECT, "dist");

test("an edit to the bundle takes effect at once, even one that keeps its length", async () => {
  const space = workspace();
  for (const path of ["package.json", "dist/invigil.cjs", "dist/cli"])
    cpSync(join(PROJECT, path), space.path(path), { recursive: true });
  const env = { NODE_COMPILE_CACHE: space.path("cache"), NODE_PATH: join(PROJECT, "node_modules") };
  const help = async () =>
    (await exec(process.execPath, [space.path("dist/invigil.cjs"), "list", "--help"], { env })).stdout;
  expect(await help()).toContain("print the ids");
  for (const file of readdirSync(space.path("dist/cli")).map((name) => `dist/cli/${name}`))
    space.write(file, space.read(file).replace("print the ids", "PRINT THE IDS"));
  expect(await help()).toContain("PRINT THE IDS");
});

test("a plain run loads a few files, and neither another command nor a parser that it does not use", async () => {
  const space = workspace({
    "suite.json": suiteOf(numbered(1)),
    "subject.cjs": script(),
    "list.cjs":
      'process.on("exit", () => require("fs").writeFileSync("loaded", JSON.stringify(Object.keys(require.cache))))',
  });
  const run = ["--require", "./list.cjs", CLI, "run", "suite.json", "--", "node", "subject.cjs"];
  expect((await exec(process.execPath, run, { cwd: space.folder })).status).toBe(0);
  const loaded = space.json("loaded").filter((file) => file.startsWith(DIST));
  expect(loaded.length).toBeLessThan(10);
  const all = readdirSync(join(DIST, "cli")).map((name) => join(DIST, "cli", name));
  for (const mark of ["stateData", "YAMLParseError", "not distinguished"]) {
    const holds = (file) => readFileSync(file, "utf8").includes(mark);
    expect([mark, all.some(holds), loaded.some(holds)]).toEqual([mark, true, false]);
  }
});

test("the adapter's library, which each start of a subject loads, holds no Zod", () => {
  const holdsZod = (file) => readFileSync(join(DIST, file), "utf8").includes("$ZodType");
  const chunks = readdirSync(join(DIST, "chunks")).map((name) => `chunks/${name}`);
  expect([holdsZod("adapter.js"), chunks.some(holdsZod)]).toEqual([false, true]);
});

test("no built file holds the path of the folder that it was built in", () => {
  const files = readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(DIST, name)).isFile(),
  );
  expect(files).toContain("invigil.cjs");
  expect(files.filter((name) => readFileSync(join(DIST, name)).includes(PROJECT))).toEqual([]);
});
