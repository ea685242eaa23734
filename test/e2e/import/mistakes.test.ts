import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { imported, refusalOf, suiteOf } from "./imported.ts";

const FILES = {
  "data/a.json": `{ "tests": [
  { "name": "one", "in": 1, "out": 2, "flag": false, "list": [] },
  { "name": "two", "in": 3, "out": 4, "flag": true, "extra": 5 }
] }`,
  "data/bad.bin": Buffer.from([255]),
  ".env": "A=1",
};

/** A sound rule, with `files` on line 5, `each` on 6, `id` on 7, `input` on 8, `expect` on 9 and a new key on 10. */
function rule(changes) {
  const sound = {
    files: "data/*.json",
    each: "/tests/{test}",
    id: "${test.name}",
    input: "${test.in}",
    expect: '{ value: "${test.out}" }',
  };
  const lines = Object.entries({ ...sound, ...changes }).filter(([, text]) => text !== undefined);
  return `- ${lines.map(([key, text]) => `${key}: ${text}`).join("\n  ")}`;
}

test("the rule that the slips are made in is sound", async () => {
  expect(await imported(rule({}), FILES)).toMatchObject({ ids: ["one", "two"], warnings: [] });
});

describe("a slip is refused at its line", () => {
  test.each(
    [
      [{ files: "data/*.jsn" }, /^s.yaml:5:3 {2}no file matches "data\/\*.jsn"/],
      [{ files: "[data/*.json, dta/*.json]" }, /^s.yaml:5:24 {2}no file matches.*\n.*Did you mean "data"/],
      [{ files: "data/*.{json,yaml}" }, /no file matches.*\nOnly \* and \*\* are special/],
      [{ files: "data" }, /That is a folder/],
      [{ files: "../*.json" }, /^s.yaml:5:3 .* lies outside/],
      [{ files: "/data/*.json" }, /^s.yaml:5:3 .* lies outside/],
      [{ files: ".env" }, /is a .env file/],
      [{ exclude: "data/a.json" }, /^s.yaml:5:3 {2}this rule yields no case/],
      [{ each: "tests/{test}" }, /^s.yaml:6:3 .* is not a JSON Pointer/],
      [{ each: "/tests/*" }, /^s.yaml:6:3 .* is not a named wildcard/],
      [{ each: "/tests" }, /must end with a wildcard/],
      [{ each: "/{test}/{test}" }, /the name "test" is taken/],
      [{ each: "/tests/{file}" }, /the name "file" is taken/],
      [{ each: "/test/{test}" }, /^data\/a.json:1:1 .* has no "test"\nDid you mean "tests"\? "each" at s.yaml:6:3/],
      [{ each: "/tests/{a}/in/{test}" }, /^data\/a.json:2:20 {2}\{test\} needs a list or a map/],
      [{ id: "${key.test}" }, /^s.yaml:7:3 .* has no key/],
      [{ id: "${file.stm}" }, /^s.yaml:7:3 {2}unknown field file.stm\nDid you mean "stem"/],
      [{ input: "${tset.in}" }, /^s.yaml:8:3 {2}unknown name "tset"\nDid you mean "test"/],
      [{ input: "${test.extra}" }, /^data\/a.json:2:3 {2}this record has no test.extra\n"input" at s.yaml:8:3/],
      [{ input: "${test.constructor}" }, /this record has no test.constructor/],
      [{ input: "${test.in" }, /^s.yaml:8:3 .* malformed binding/],
      [{ input: "${{ test.in }}" }, /malformed binding/],
      [{ input: "${test.in | 1}" }, /malformed binding/],
      [{ input: "${test.in ?? 'a'}" }, /malformed binding/],
      [{ input: "$test.in" }, /^s.yaml:8:3 .* looks like a binding.*\nDid you mean \$\{test.in\}/],
      [{ input: '["${test.in}", "{{ test.out }}"]' }, /looks like a binding/],
      [{ input: '["${test.in}", test.out]' }, /looks like a binding/],
      [{ input: "{ a: ${test.in} }" }, /^s.yaml:8:.* not valid YAML.*\n.*needs quotes/],
      [{ input: '{ "${test.name}": 1 }' }, /a key cannot hold a binding/],
      [{ input: "in" }, /"input" holds no binding/],
      [{ input: undefined }, /^s.yaml:5:3 {2}"input" is missing/],
      [{ inputBase64: "${test.name}" }, /both an "input" and an "inputBase64"/],
      [{ input: undefined, inputBase64: "${test.name}" }, /^data\/a.json:2:3 .*Base64/],
      [{ input: "x${test.list}" }, /^data\/a.json:2:3 .* type array cannot be part of/],
      [{ input: '["${file.bytes}"]' }, /bytes can only be a whole input/],
      [{ siblings: "{ s: data/bad.bin }", input: "${s.text}" }, /^data\/bad.bin {2}is not UTF-8 text\n.*"content"/],
      [{ siblings: "{ s: data/b.txt }", input: "${s.text}" }, /has no s.text\n.*There is no file data\/b.txt/],
      [{ siblings: "{ s: ../b.txt }", input: "${s.text}" }, /^s.yaml:10:15 .* lies outside/],
      [{ siblings: "{ s: data/a.json/b }", input: "${s.text}" }, /There is no file data\/a.json\/b/],
      [{ siblings: "{ s: data }", input: "${s.text}" }, /it is a folder/],
      [{ siblings: "{ s: .env }", input: "${s.text}" }, /is a .env file/],
      [{ siblings: '{ s: "${file.path}" }', input: "${s.text}" }, /is this file itself/],
      [{ expect: undefined }, /^data\/a.json:2:3 {2}case "one" has no "expect"/],
      [{ expect: '{ valeu: "${test.out}" }' }, /^s.yaml:9:13 {2}unknown key "valeu"\nDid you mean "value"/],
      [{ expect: "[{ where: { test.flag: true } }]" }, /^s.yaml:9:.* exactly one oracle/],
      [{ expect: '{ value: "${test.extra?}" }' }, /^s.yaml:9:13 .* weaken the oracle/],
      [{ expect: '{ schema: { const: "${test.extra?}" } }' }, /weaken the oracle/],
      [{ expect: '{ error: "${test.flag}" }' }, /^data\/a.json:2:3 {2}"error" is false/],
      [{ expect: '{ valueIn: "${test.list}" }' }, /^data\/a.json:2:3 {2}"valueIn" needs a list/],
      [{ expect: "[{ where: { test.flga: true }, error: true }, { any: true }]" }, /no record has test.flga/],
      [{ expect: '[{ where: { test.flag: "true" }, error: true }, { any: true }]' }, /^s.yaml:9:12 {2}no record takes/],
      [{ expect: "[{ any: true }, { where: { test.flag: true }, error: true }]" }, /^s.yaml:9:27 {2}no record takes/],
      [{ where: "{ test.flga: true }" }, /^s.yaml:10:12 {2}no record has test.flga.*\nDid you mean "flag"/],
      [{ where: "{ test.flag: yes }" }, /this rule yields no case\nAll 2 records/],
      [{ where: "{ flag: true }" }, /unknown name "flag"/],
      [{ where: "{ test.flag == true }" }, /is not a field/],
      [{ where: "{ test.flag: {} }" }, /is empty/],
      [{ where: "{ test.flag: { presnt: true } }" }, /unknown key "presnt"\nDid you mean "present"/],
      [{ where: '{ test.in: "${test.out}" }' }, /compares with a constant/],
      [{ expect: '{ includes: { a: { b: "${test.extra?}" } } }' }, /^data\/a.json:2:3 .* nothing would be checked/],
      [{ expect: '{ includes: "${test.extra?}" }' }, /weaken the oracle/],
      [{ input: "${test.name | jsn}" }, /^s.yaml:8:3 {2}unknown filter "jsn"\nDid you mean "json"/],
      [{ input: "${test.name | json}" }, /^data\/a.json:2:3 {2}test.name is "one", which "\| json" refuses/],
      [{ input: "${test.in | json}" }, /takes text, and this is of type number/],
      [{ each: "/test?/{test}" }, /this rule yields no case/],
      [{ as: "jsno" }, /^s.yaml:10:3 {2}"as" is "jsno", but must be "json" or/],
      [{ as: "json", regex: "a" }, /^s.yaml:11:3 .* two ways to read/],
      [{ as: "json", columns: "[a]" }, /^s.yaml:11:3 .* only for csv and tsv/],
      [{ separator: "'\\t'" }, /A tab is "\\t", in double quotes/],
      [{ regex: "(.*)" }, /^s.yaml:10:3 .* no named group/],
      [{ regex: "(?P<a>.)" }, /^s.yaml:10:3 {2}Invalid regular.*\nA named group is written/],
      [{ regex: "\\A(?<a>.)" }, /have no \\A/],
      [{ read: "./gone.js" }, /^s.yaml:10:3 {2}there is no module/],
      [{ cases: "\n  - id: a\n  - where: { test.in: 9 }" }, /^s.yaml:12:5 {2}no record gives this case/],
      [{ cases: "\n  - id: a\n  - input: x" }, /^s.yaml:12:5 {2}"input" holds no binding/],
      [{ cases: "\n  - id: a", input: "${test.x}" }, /"input" at s.yaml:8:3/],
      [{ cases: "\n  - files: a" }, /unknown key "files"/],
      [{ disabled: "${test.flag}" }, /^data\/a.json:2:3 {2}"disabled" is false/],
    ].map(([changes, message]) => [JSON.stringify(changes, (_, text) => text ?? null), changes, message]),
  )("%s", async (_, changes, message) => {
    expect(await refusalOf(rule(changes), FILES)).toMatch(message);
  });

  test("malformed data", async () => {
    expect(await refusalOf(rule({}), { "data/a.json": '{\n"tests": [,]}' })).toMatch(/^data\/a.json:2:11/);
  });

  test.each([
    ["a file", "outside/a.json", "root/data/b.json"],
    ["a folder", "outside", "root/data/more"],
  ])("%s that links out of the root", async (_, target, link) => {
    const { path, invigil } = workspace({
      "s.yaml": suiteOf(rule({ files: "data/**/*.json" })),
      "root/data/a.json": FILES["data/a.json"],
      "outside/a.json": FILES["data/a.json"],
    });
    symlinkSync(path(target), path(link));
    const { status, stderr } = await invigil(["list", "s.yaml", "--root", "root"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("lies outside")]);
  });

  test("a root that is a file", async () => {
    const { invigil } = workspace({ ...FILES, "s.yaml": suiteOf(rule({})) });
    const { status, stderr } = await invigil(["list", "s.yaml", "--root", "data/a.json"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("is not a folder")]);
  });

  test("a link to nothing, which is not passed over", async () => {
    const { path, invigil } = workspace({ ...FILES, "s.yaml": suiteOf(rule({})) });
    symlinkSync(path("gone.json"), path("data/b.json"));
    const { status, stderr } = await invigil(["list", "s.yaml"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('"data/b.json" cannot be read')]);
  });
});

describe("what is left out is said aloud", () => {
  test("on the command line", async () => {
    const { invigil } = workspace({ ...FILES, "s.yaml": suiteOf(rule({ where: "{ test.flag: true }" })) });
    const { stdout, stderr } = await invigil(["list", "s.yaml"]);
    expect([stdout, stderr]).toEqual(["two\n", expect.stringContaining('1 record is left out by "where"')]);
  });

  test("unless another rule takes it", async () => {
    const rules = [rule({ where: "{ test.flag: true }" }), rule({ where: "{ test.flag: { not: true } }" })];
    expect(await imported(rules.join("\n"), FILES)).toMatchObject({ ids: ["two", "one"], warnings: [] });
  });

  test("a comment among groups, which has no tests to walk, is no record", async () => {
    const changes = { each: "/{group}/tests/{test}", where: "{ group: { type: object }, test.in: { present: true } }" };
    const files = { "data/a.json": `["note", ${FILES["data/a.json"]}]` };
    expect(await imported(rule(changes), files)).toMatchObject({
      ids: ["one", "two"],
      warnings: [],
    });
  });

  test("a field that no record has, where it decides no verdict", async () => {
    expect((await imported(rule({ tags: "${test.lsit?}" }), FILES)).warnings).toEqual([
      's.yaml:10:3  no record has test.lsit, among those that this key applies to. Did you mean "list"?',
    ]);
  });

  test.each([
    [{ input: '["${test.extar?}"]' }, /^s.yaml:8:.* no record has test.extar.*Did you mean "extra"/],
    [{ input: "${test.extar ?? test.in}" }, /no record has test.extar/],
    [{ expect: '{ value: "${test.otu ?? null}" }' }, /no record has test.otu/],
    [{ siblings: "{ s: data/b.txt }", input: '${s.text ?? ""}' }, /no record has s.text.*There is no file/],
  ])("an optional field that is absent everywhere: %j", async (changes, warning) => {
    expect(await imported(rule(changes), FILES)).toMatchObject({
      ids: ["one", "two"],
      warnings: [expect.stringMatching(warning)],
    });
  });

  test("but not one that another rule's record has", async () => {
    const rules = [true, false].map((flag) => rule({ where: `{ test.flag: ${flag} }`, input: '["${test.extra?}"]' }));
    expect(await imported(rules.join("\n"), FILES)).toMatchObject({ ids: ["two", "one"], warnings: [] });
  });

  test("the first of two members of one name", async () => {
    const files = { "data/a.json": '{"tests": [],\n"tests": [{"name": "a", "in": 1, "out": 2,\n"out": 3}]}' };
    expect((await imported(rule({}), files)).warnings).toEqual([
      "2 members are left out for a later one of the same name, the first at data/a.json:2:1.",
    ]);
  });
});
