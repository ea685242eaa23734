// The expected figures come from calling each library directly, with no runner between it and the data.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { VALIDATORS } from "../../../examples/json-schema/validators.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";
import { example, runPreset, tally } from "./run-preset.ts";

const run = (preset, folder, ...subject) => runPreset(preset, join(CORPORA, folder), example(...subject));
const verdicts = ({ results }) => tally(results, ({ verdict }) => verdict);
const howItFailed = ({ reason, expect, answer }) =>
  reason !== "mismatch" ? reason : expect.error ? "accepted" : (answer.error?.name ?? "wrong value");

describeWith(["corpora"], "real libraries get the counts of a direct call", () => {
  test("ajv", async () => {
    const report = await run("json-schema", "json-schema", "ajv.js");
    expect(report.suite.name).toBe("json-schema@2020-12");
    expect(verdicts(report)).toEqual({ pass: 1237, fail: 62 });
    expect(tally(report.failures, howItFailed)).toEqual({ "wrong value": 34, SchemaError: 20, InstanceError: 8 });
  });

  test("@cfworker/json-schema", async () => {
    const report = await run("json-schema@2020-12", "json-schema", "cfworker-json-schema.js");
    expect(verdicts(report)).toEqual({ pass: 1257, fail: 42 });
    expect(tally(report.failures, howItFailed)).toEqual({ "wrong value": 36, InstanceError: 6 });
  });

  test("json-p3", async () => {
    const report = await run("jsonpath", "jsonpath-cts", "json-p3.js");
    expect([report.status, verdicts(report)]).toEqual([0, { pass: 703 }]);
  });

  test("json-p3, with normalized paths", async () => {
    expect(verdicts(await run("jsonpath@paths", "jsonpath-cts", "json-p3.js"))).toEqual({ pass: 703 });
  });

  test("jsonpath-plus", async () => {
    const report = await run("jsonpath", "jsonpath-cts", "jsonpath-plus.js");
    expect(verdicts(report)).toEqual({ pass: 107, fail: 596 });
    expect(tally(report.failures, howItFailed)).toEqual({ "wrong value": 350, accepted: 241, Error: 5 });
  });

  test("fast-json-patch", async () => {
    const report = await run("json-patch", "json-patch", "fast-json-patch.js");
    expect(verdicts(report)).toEqual({ pass: 106, fail: 2, disabled: 4 });
    const records = JSON.parse(readFileSync(join(CORPORA, "json-patch/tests.json"), "utf8")).slice(87, 89);
    expect(report.failures.map(({ input }) => input)).toEqual(records.map(({ doc, patch }) => ({ doc, patch })));
  });

  test("canonicalize", async () => {
    const report = await run("jcs", "jcs", "canonicalize.js");
    expect([report.status, verdicts(report)]).toEqual([0, { pass: 6 }]);
  });

  test.each([
    ["1.0.0", { "valid pass": 210, "invalid pass": 484, "invalid fail": 15 }],
    ["1.1.0", { "valid pass": 220, "invalid pass": 486, "invalid fail": 6 }],
  ])("smol-toml on TOML %s", async (version, counts) => {
    const report = await run(`toml@${version}`, "toml-test", "smol-toml.js");
    expect(tally(report.results, ({ id, verdict }) => `${id.split("/")[0]} ${verdict}`)).toEqual(counts);
    expect(report.failures.filter(({ id }) => /feb-/.test(id))).toHaveLength(6);
    expect(new Set(report.failures.map(howItFailed))).toEqual(new Set(["accepted"]));
  });

  test("smol-toml after a lossy decoding, which accepts six more invalid files", async () => {
    const report = await run("toml@1.0.0", "toml-test", "smol-toml.js", "--lossy");
    expect(tally(report.failures, howItFailed)).toEqual({ accepted: 15 + 6 });
  });

  test("smol-toml without bigints, which accepts and rejects rightly in 693 cases, and has 8 of those values wrong", async () => {
    const report = await run("toml@1.0.0", "toml-test", "smol-toml.js", "--no-bigint");
    expect(verdicts(report)).toEqual({ pass: 693 - 8, fail: 16 + 8 });
    expect(tally(report.failures, howItFailed)).toEqual({ accepted: 15, TomlError: 1, "wrong value": 8 });
    expect(report.failures.find(({ answer }) => answer.error).id).toBe("valid/integer/long");
    // Each is a whole float, which is then the same JavaScript number as an integer.
    for (const { expect: oracle, answer, pointer } of report.failures.filter(
      (one) => howItFailed(one) === "wrong value",
    )) {
      const at = (value) =>
        pointer
          .split("/")
          .slice(1)
          .reduce((part, step) => part[step], value);
      expect([at(oracle.value).type, at(answer.value).type]).toEqual(["float", "integer"]);
      expect(at(answer.value).value - at(oracle.value).value === 0).toBe(true);
    }
  });
});

describeWith(["corpora", "python"], "Python's jsonschema gets the counts of a direct call", () => {
  test("on required and optional cases, asserting formats where it is told to", async () => {
    const [root, tags] = [join(CORPORA, "json-schema"), ["--tag", "required", "--tag", "optional"]];
    const report = await runPreset("json-schema@2020-12-formats", root, VALIDATORS.python.build(), tags);
    expect(verdicts(report)).toEqual({ pass: 1903, fail: 322 });
  });
});
