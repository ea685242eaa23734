import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../../src/project/config-file.ts";
import { invigil, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-selecting");

test("a stored config with exclusions still gives its stored report, which still verifies", async () => {
  const space = workspace();
  expect(await invigil(["run", "--report", space.path("report.json")], { cwd })).toMatchObject({ status: 0 });
  expect(space.read("report.json")).toBe(readFileSync(join(cwd, "report.json"), "utf8"));
  expect(await invigil(["verify", "report.json", "--suite", "suite.yaml"], { cwd })).toMatchObject({ status: 0 });
});

test("a stored config with a root in git still opens, with the path relative to itself", async () => {
  const { suites } = await readConfig(join(cwd, "fetched.yaml"), undefined);
  const root = { git: join(cwd, "../toml-test"), commit: "d168c2a4f539a5219c804055af1600b8cf9ca6d7" };
  expect(suites).toMatchObject([{ suite: "toml", root }]);
});
