// The files in the folder are as a release left them, and are never edited.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { invigil, PROJECT, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-routes");
const read = (...path) => readFileSync(join(...path), "utf8");

test("a suite with routes, streams and TLS still gives its stored report, which still opens", async () => {
  const space = workspace();
  await invigil(["run", "suite.yaml", "--report", space.path("report.json"), "--", "node", "adapter.js"], { cwd });
  expect(space.read("report.json")).toBe(read(cwd, "report.json"));
  expect(await invigil(["verify", "report.json", "--suite", "suite.yaml"], { cwd })).toMatchObject({ status: 0 });
});

test("the published schemas accept both", () => {
  const [suite, report] = ["suite", "report"].map((name) =>
    new Ajv({ strict: false, validateFormats: false }).compile(
      JSON.parse(read(PROJECT, `schemas/${name}.schema.json`)),
    ),
  );
  expect([suite(parse(read(cwd, "suite.yaml"))), report(JSON.parse(read(cwd, "report.json")))]).toEqual([true, true]);
});
