import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";

const DIST = join(PROJECT, "dist");

test("an edit to the bundle takes effect at once, even one that keeps its length", async () => {
  const space = workspace();
  for (const path of ["package.json", "dist/invigil.cjs", "dist/cli"])
    cpSync(join(PROJECT, path), space.path(path), { recursive: true });
  const env = { NODE_COMPILE_CACHE: space.path("cache"), NODE_PATH: join(PROJECT, "node_modules") };
  const help = async () =>
    (await exec(process.execPath, [space.path("dist/invigil.cjs"), "list", "--help"], { env })).stdout;
  expect(await help()).toContain("print the ids");
  space.write("dist/cli/main.cjs", space.read("dist/cli/main.cjs").replace("print the ids", "PRINT THE IDS"));
  expect(await help()).toContain("PRINT THE IDS");
});

test("the parsers of mutate are in files of their own", () => {
  const holding = readdirSync(join(DIST, "cli")).filter((name) =>
    readFileSync(join(DIST, "cli", name), "utf8").includes("stateData"),
  );
  expect(holding).toEqual(["go", "java", "javascript", "python", "rust"].map((name) => `lezer-${name}.cjs`));
});

test("no built file holds the path of the folder that it was built in", () => {
  const files = readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(DIST, name)).isFile(),
  );
  expect(files).toContain("invigil.cjs");
  expect(files.filter((name) => readFileSync(join(DIST, name)).includes(PROJECT))).toEqual([]);
});
