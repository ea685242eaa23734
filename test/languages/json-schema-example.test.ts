import { readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { VALIDATORS } from "../../examples/json-schema/validators.ts";
import { exec, PROJECT, workspace } from "../support/invigil.ts";
import { CORPORA, describeWith } from "../support/needs.ts";

const DIALECT = "https://json-schema.org/draft/2020-12/schema";

const example = (args, env = {}) =>
  exec(process.execPath, ["--import", "tsx", join(PROJECT, "examples/json-schema/run.ts"), ...args], { env });

describeWith(["corpora", "python", "go", "rust", "java"], "five validators in one run", () => {
  test("each has its known counts on 2020-12", async () => {
    const out = workspace();
    const { status, output } = await example(["--out", out.folder], { INVIGIL_CORPORA: CORPORA });
    expect(status, output).toBe(0);
    const outcomes = Object.values(VALIDATORS).map(({ name }) => {
      const { subject, counts, problems } = out.json(`json-schema@2020-12.${name}.json`);
      return [name, subject.version, counts.pass, counts.fail, problems];
    });
    expect(outcomes).toEqual([
      ["ajv", "8.20.0", 1237, 62, []],
      ["python-jsonschema", "4.26.0", 1293, 6, []],
      ["go-jsonschema", "6.0.3", 1299, 0, []],
      ["rust-jsonschema", "0.65.0", 1299, 0, []],
      ["java-networknt", "3.0.9", 1299, 0, []],
    ]);
  });
});

for (const [language, validator] of Object.entries(VALIDATORS)) {
  describeWith(language === "typescript" ? [] : [language], validator.name, () => {
    test("reads remote schemas from files, and fetches none", async () => {
      const fetched = [];
      const server = createServer((request, response) => {
        fetched.push(request.url);
        response.end("{}");
      });
      await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
      onTestFinished(() => server.close());
      const referring = (id, $ref, instance, expected) => ({
        id,
        input: { dialect: DIALECT, schema: { $ref }, instance },
        expect: expected,
      });
      const project = workspace({
        "remotes/own/short.json": { maxLength: 2 },
        "suite.json": {
          format: "invigil/suite@1",
          name: "remotes",
          kind: "validate",
          resources: "remotes",
          cases: [
            referring("valid", "http://localhost:1234/own/short.json", "ab", { value: true }),
            referring("invalid", "http://localhost:1234/own/short.json", "abc", { value: false }),
            referring("served", `http://127.0.0.1:${server.address().port}/any.json`, "ab", { error: true }),
          ],
        },
      });
      const { status, output } = await project.invigil(["run", "suite.json", "--", ...validator.build()]);
      expect(status, output).toBe(0);
      expect(fetched).toEqual([]);
    });
  });
}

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
