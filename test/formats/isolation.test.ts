// The files in the folder are as a release left them, and are never edited.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { invigil, PROJECT, workspace } from "../support/invigil.ts";

const cwd = join(import.meta.dirname, "1-isolation");
const read = (...path) => readFileSync(join(...path), "utf8");

test("a suite with folders, timeouts and restarts still gives its stored report, which still opens", async () => {
  const space = workspace();
  await invigil(["run", "--report", space.path("report.json")], { cwd });
  expect(space.read("report.json")).toBe(read(cwd, "report.json"));
  expect(await invigil(["verify", "report.json", "--suite", "suite.yaml"], { cwd })).toMatchObject({ status: 0 });
});

test.each([
  ["suite", "suite.yaml", "isolate: serial", "isolate: thread"],
  ["config", "invigil.yaml", "isolate: process", "isolate: thread"],
  ["report", "report.json", /"restarts": ?\[/, '"restarts":["two",'],
])("the published %s schema accepts %s, and refuses a wrong value", (name, file, right, wrong) => {
  const schema = JSON.parse(read(PROJECT, `schemas/${name}.schema.json`));
  const accepts = new Ajv({ strict: false, validateFormats: false }).compile(schema);
  const text = read(cwd, file);
  expect([accepts(parse(text)), accepts(parse(text.replace(right, wrong)))]).toEqual([true, false]);
});
