import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { loadSuite, printJson } from "../../../dist/index.js";
import { preset } from "../../../dist/presets.js";
import { workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";
import { runPreset, tally } from "./run-preset.ts";
import { CHECKOUT, PAIRS } from "./spellings.ts";

const FOLDERS = {
  "json-schema": "json-schema",
  toml: "toml-test",
  jsonpath: "jsonpath-cts",
  "json-patch": "json-patch",
  jcs: "jcs",
};
const load = async (name, options = {}) =>
  loadSuite(await preset(name), { root: join(CORPORA, FOLDERS[name.split("@")[0]]), ...options });

describeWith(["corpora"], "a preset on its public suite", () => {
  test.each([
    ["json-schema", undefined, 1299],
    ["json-schema", ["optional"], 926],
    ["json-schema", ["required", "optional"], 2225],
    ["json-schema@draft7", undefined, 927],
    ["json-schema@draft7", ["optional"], 794],
    ["toml@1.0.0", ["valid"], 210],
    ["toml@1.0.0", ["invalid"], 499],
    ["toml@1.1.0", undefined, 712],
    ["jsonpath", undefined, 703],
    ["json-patch", undefined, 112],
    ["jcs", undefined, 6],
  ])("%s with the tags %j has %i cases, and no warning", async (name, tag, count) => {
    const { cases, warnings } = await load(name, { tag });
    expect([cases.length, warnings]).toEqual([count, []]);
  });

  test.each(Object.keys(FOLDERS))("%s has an input schema that its own inputs satisfy", async (name) => {
    const { kind, inputSchemas } = await preset(name);
    const isValid = new Ajv2020({ strict: false }).compile(inputSchemas[kind]);
    const inputs = (await load(name)).cases.flatMap(({ input }) => (input === undefined ? [] : [printJson(input)]));
    expect(inputs).not.toEqual([]);
    expect(inputs.filter((input) => !isValid(JSON.parse(input)))).toEqual([]);
    expect(isValid({})).toBe(false);
  });

  test("json-schema keeps big numbers, and names the dialect", async () => {
    const [{ input, place }] = (
      await load("json-schema@draft7", { case: ["optional/bignum/integer/a bignum is an integer"] })
    ).cases;
    expect(printJson(input)).toMatch(
      /^\{"dialect":"http:\/\/json-schema.org\/draft-07\/schema#","schema":\{"type":"integer"\},"instance":\d{53}\}$/,
    );
    expect(place()).toMatchObject({ file: expect.stringMatching(/bignum.json$/), line: 6 });
  });

  test("toml sends bytes only where a file is not UTF-8", async () => {
    expect((await load("toml")).cases.filter(({ inputBase64 }) => inputBase64 !== undefined)).toHaveLength(9);
  });

  test("jsonpath has three kinds of oracle, and no document where the case has none", async () => {
    const { cases } = await load("jsonpath");
    expect(tally(cases, ({ expect, input }) => `${Object.keys(expect)}: ${Object.keys(input)}`)).toEqual({
      "value: selector,document": 447,
      "anyOf: selector,document": 9,
      "error: selector": 247,
    });
  });

  test("json-patch keeps nameless cases and a repeated member", async () => {
    const { cases } = await load("json-patch");
    expect(tally(cases, ({ expect = {} }) => Object.keys(expect))).toEqual({ value: 75, error: 36, "": 1 });
    expect(cases.filter(({ id }) => /\/~[\da-f]{8}/.test(id))).toHaveLength(23);
    expect(cases.filter(({ input }) => /"op":[^{}]*"op":/.test(printJson(input)))).toHaveLength(2);
  });
});

describe("a preset", () => {
  test.each([
    ["json-schema@draft4", "tests/draft4/"],
    ["toml@1.1", "tests/files-toml-1.1.0"],
    ["jsonpath", "cts.json"],
    ["json-patch", "tests.json"],
    ["jcs", "testdata/input/"],
  ])("%s says what a wrong root lacks", async (name, wanted) => {
    const { status, stderr } = await workspace({ "other.txt": "" }).invigil(["list", name, "--root", "."]);
    expect(status).toBe(2);
    expect(stderr).toContain(wanted);
    expect(stderr).toContain("--root");
  });

  test.each([
    ["json-schema@7", "2020-12, 2019-09, draft7"],
    ["toml@2", "1.0.0, 1.1.0"],
  ])("%s lists the variants that there are", async (name, variants) => {
    const { status, stderr } = await workspace().invigil(["list", name]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(variants)]);
  });
});

describe("toml", () => {
  test("compares floats, dates, booleans and tables as toml-test does", async () => {
    const { folder, path } = workspace({
      ...CHECKOUT,
      "copy.cjs": `console.log('{"invigil":1,"name":"copy"}');
        require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
          const { id, input } = JSON.parse(line);
          console.log('{"id":' + id + ',"value":' + input + "}");
        });`,
    });
    const { results } = await runPreset("toml", folder, [process.execPath, path("copy.cjs")]);
    expect(PAIRS.map(([want, have], at) => [want, have, results[at].reason ?? results[at].verdict])).toEqual(
      PAIRS.map(([want, have, same]) => [want, have, same ? "pass" : "mismatch"]),
    );
  });

  test("reads a list of files with CRLF and a byte-order mark", async () => {
    const { invigil } = workspace({
      "tests/files-toml-1.0.0": "\ufeffinvalid/a.toml\r\n",
      "tests/invalid/a.toml": "=",
    });
    expect((await invigil(["list", "toml"])).stdout).toBe("invalid/a\n");
  });

  test.each([
    ["invalid/../../secret.toml\n", /files-toml-1.0.0:1 .* is not a .toml file under valid/],
    ["valid/a.toml\n", /a.json {2}cannot be read/],
  ])("refuses the list %j", async (list, message) => {
    const { invigil } = workspace({ "tests/files-toml-1.0.0": list, "tests/valid/a.toml": "", "secret.toml": "" });
    const { status, stderr } = await invigil(["list", "toml"]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});
