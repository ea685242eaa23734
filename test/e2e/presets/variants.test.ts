import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadSuite, run } from "../../../dist/index.js";
import { preset } from "../../../dist/presets.js";
import { workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";
import { checkoutOf, ENCODINGS } from "./encodings.ts";

const load = async (name, root, options = {}) => loadSuite(await preset(name), { root, ...options });
const judged = async (name, root, kinds) =>
  (await run({ suite: await preset(name), root, subject: { name: "test", kinds } })).report;

describeWith(["corpora"], "on the public suites", () => {
  test.each([
    ["json-schema", "json-schema", "d908280164131d6f098437c957185f9e4378620db038a9a22db4d25df58ea295"],
    ["json-schema@draft7", "json-schema", "2d94de6f3ec91e08d8a55d2403c3faa0ff6daf8ee1f74b2f47c32f50c6a5a824"],
    ["toml", "toml-test", "0968df884227d3823db0300eb790f019e444e670b8a1d7ae3408f5584cf3d74e"],
    ["toml@1.1.0", "toml-test", "f812852f8444a7b73abc1986deb20d6f1ba82839f7eb6fddd192feb5ec6c2c03"],
    ["jsonpath", "jsonpath-cts", "71b905d359566a6e93fe1b1ad3f60b15205fac367fe609151cb4b417ef1ee545"],
    ["json-patch", "json-patch", "26ec1ddca44a0627e47455c260d99c8abec0cc6cc45a356cd0d0906975e5ce59"],
    ["jcs", "jcs", "c3672ce1e13f198a25aa40ea7f431a3e42dd5d8d7e4511a267ff709eac0f94c6"],
  ])("%s has the digest that the first release's reports hold", async (name, folder, digest) => {
    expect((await judged(name, join(CORPORA, folder), {})).suite.digest).toBe(digest);
  });

  test.each([
    ["json-schema@2020-12-formats", "json-schema", "json-schema", ["required", "optional"]],
    ["jsonpath@paths", "jsonpath", "jsonpath-cts", undefined],
  ])("%s has the ids and tags of %s, so one list of gaps can serve both", async (variant, plain, folder, tag) => {
    const [ours, theirs] = await Promise.all(
      [variant, plain].map((name) => load(name, join(CORPORA, folder), { tag })),
    );
    const names = ({ cases }) => cases.map(({ id, tags }) => [id, tags]);
    expect([names(ours), ours.warnings]).toEqual([names(theirs), []]);
  });
});

describe("json-schema", () => {
  const checkout = (folder, ...names) => {
    const groups = [{ description: "g", schema: {}, tests: [{ description: "t", data: 1, valid: true }] }];
    const files = names.map((name) => [`tests/${folder}/${name}.json`, groups]);
    return workspace({ "remotes/a.json": {}, ...Object.fromEntries(files) }).folder;
  };
  const flags = ({ cases }) => Object.fromEntries(cases.map(({ id, input }) => [id.slice(0, -4), input.assertFormats]));

  test("a -formats variant asks for assertions under optional/format, and nowhere else", async () => {
    const root = checkout("draft4", "format", "optional/format/date", "optional/format-assertion");
    expect(flags(await load("json-schema@draft4-formats", root, { tag: ["required", "optional"] }))).toEqual({
      format: false,
      "optional/format/date": true,
      "optional/format-assertion": false,
    });
  });

  test("v1 requires format/, and runs optional cases and proposals only when asked", async () => {
    const root = checkout("v1", "type", "format/date", "optional/format-annotation", "optional/id", "proposals/a/b");
    const v1 = (tag) => load("json-schema@v1", root, { tag });
    expect(flags(await v1(undefined))).toEqual({ type: true, "format/date": true });
    expect(flags(await v1(["required"]))).toEqual({ type: true, "format/date": true });
    expect(flags(await v1(["optional"]))).toEqual({ "optional/format-annotation": false, "optional/id": true });
    expect(flags(await v1(["proposals"]))).toEqual({ "proposals/a/b": true });
    expect((await v1(undefined)).cases[0].input.dialect).toBe("https://json-schema.org/v1");
  });
});

describe("jsonpath@paths", () => {
  const [A, B] = ["$['a']", "$['b']"];
  const checkout = (rest) => workspace({ "cts.json": { tests: [{ name: "all", selector: "$.*", ...rest }] } }).folder;
  const results = [
    [1, 2],
    [2, 1],
  ];

  test.each([
    [[2, 1], [B, A], "pass"],
    [[2, 1], [A, B], "fail"],
    [[1, 2], ["$.a", "$.b"], "fail"],
  ])("takes the values %j with the paths %j for a %s", async (values, paths, verdict) => {
    const root = checkout({
      results,
      results_paths: [
        [A, B],
        [B, A],
      ],
    });
    expect((await judged("jsonpath@paths", root, { nodes: () => ({ values, paths }) })).results[0].verdict).toBe(
      verdict,
    );
  });

  test.each([{ result: [1] }, { results, results_paths: [[A, B]] }])("refuses %j, which lacks paths", async (rest) => {
    await expect(load("jsonpath@paths", checkout(rest))).rejects.toThrow("has no result with normalized paths");
  });
});

describe("toml for encoders", () => {
  const echo = async (encodings) =>
    (await judged("toml@encoder", workspace(checkoutOf(encodings, JSON.stringify)).folder, { encode: (text) => text }))
      .results;

  test("compares what the two texts mean, as toml-test does", async () => {
    const results = await echo(ENCODINGS);
    expect(ENCODINGS.map(([want, have], at) => [want, have, results[at].reason ?? results[at].verdict])).toEqual(
      ENCODINGS.map(([want, have, same]) => [want, have, same ? "pass" : "mismatch"]),
    );
  });

  test("says why a text is wrong, and takes no type of date for another", async () => {
    const results = await echo([
      ["a = 2001-02-03T00:00:00", "a = 2001-02-03"],
      ["a = 1", "\na ="],
      ["a = 1", { a: 1 }],
    ]);
    expect(results.map(({ note }) => note)).toEqual([
      expect.stringContaining('has {"type":"date-local","value":"2001-02-03"} at /a'),
      expect.stringMatching(/not valid TOML: .*line 2/),
      expect.stringContaining("must be the text"),
    ]);
  });

  test("fails a runaway text without parsing it, and one that is nested deeply", async () => {
    const results = await echo([
      ["a = 1", `a = [${"1,".repeat(60_000)}]`],
      ["a = 1", `[${"a.".repeat(45_000)}a]`],
      ["a = 1", `a = 1${"\n".repeat(200_000)}`],
    ]);
    expect(results.map(({ verdict }) => verdict)).toEqual(["fail", "fail", "pass"]);
    expect(results[0].note).toContain("far longer");
  });
});

describe("toml, on a folder made by toml-test copy", () => {
  const copy = (version) =>
    workspace({
      "version.toml": version,
      "valid/a.toml": "",
      "valid/a.json": {},
      "invalid/b/c.toml": "=",
      "invalid/b/c-d.toml": "=",
    }).folder;

  test("has the cases in the order of a checkout's list", async () => {
    const ids = async (name) => (await load(name, copy("toml-version = '1.1.0'"))).cases.map(({ id }) => id);
    expect(await ids("toml@1.1.0")).toEqual(["invalid/b/c", "invalid/b/c-d", "valid/a"]);
    expect(await ids("toml@1.1-encoder")).toEqual(["encoder/a"]);
  });

  test.each([
    ["toml-version = '1.1.0'", "this copy is for TOML 1.1.0, not 1.0.0"],
    ["version = 'v1.5.0'", "there is no toml-version"],
  ])("refuses one that says %s", async (version, message) => {
    await expect(load("toml", copy(version))).rejects.toThrow(message);
  });
});
