import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { example } from "./json-schema-example.ts";

test("leaves out, aloud, each language that is not installed", async () => {
  const root = workspace({
    "tests/draft2020-12/a.json": [
      { description: "g", schema: {}, tests: [{ description: "t", data: 1, valid: true }] },
    ],
    "remotes/integer.json": { type: "integer" },
    "bin/.keep": "",
  });
  symlinkSync(process.execPath, root.path("bin/node"));
  const { status, stdout, stderr } = await example([root.folder, "--out", root.path("out")], {
    PATH: root.path("bin"),
  });
  expect(stderr.match(/^Left out .*/gm)).toHaveLength(4);
  expect(stderr).toContain("Left out java-networknt: it needs a JDK and Maven.");
  expect(stdout).toContain("1 pass");
  expect(status).toBe(0);
});

test("says how to get the suite", async () => {
  const { status, stderr } = await example([workspace().folder]);
  expect(stderr).toContain("git clone");
  expect(status).toBe(2);
});

test("the Rust subject reports the version that is locked", () => {
  const read = (name) => readFileSync(join(PROJECT, "examples/json-schema/rust", name), "utf8");
  const [, locked] = /name = "jsonschema"\nversion = (".*")/.exec(read("Cargo.lock"));
  expect(read("adapter.rs")).toContain(`LIBRARY_VERSION: &str = ${locked};`);
});
