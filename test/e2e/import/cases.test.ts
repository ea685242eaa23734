import { symlinkSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { printJson } from "../../../dist/index.js";
import { parseText } from "../../../src/suite/import/binding.ts";
import { workspace } from "../../support/invigil.ts";
import { imported, suiteOf } from "./imported.ts";

const rule = (id = "${test.name?}", files = "a.json") =>
  `- { files: "${files}", each: "/{test}", id: "${id}", input: "\${test.in}", expect: { value: "\${test.out}" } }`;
const FILE_RULE = '- { files: "d/**", input: "${file.content}", expect: { value: "${file.bytes}" } }';

describe("values", () => {
  const odd = '{"b":[1.0,-0,1e400,9007199254740993],"2":"\\u0000\\ud800${test.in}","__proto__":1,"b":null}';

  test.each([
    ["a.json", `[{"name":"x","in":${odd},"out":${odd}}]`],
    ["a.jsonl", `\ufeff{"name":"x","in":${odd},"out":${odd}}\r\n`],
    ["a.JSON", Buffer.from(`\ufeff[{"name":"x","in":${odd},"out":${odd}}, // comment\n]`, "utf16le")],
  ])("arrive untouched from %s", async (name, content) => {
    const [{ input, expect: oracle }] = (await imported(rule(undefined, name), { [name]: content })).cases;
    expect([printJson(input), printJson(oracle.value)]).toEqual([odd, odd]);
  });

  test("keep their spelling in a rule, in a default and inside text", async () => {
    const input = `{ __proto__: 1.0, 2: '\${test.x ?? {"a":"}","b":1e400}}', 1: 'v\${test.n}\${"\${"}', 0: ['\${test.x?}'] }`;
    const { cases } = await imported(`- { files: a.yaml, each: "/{test}", input: ${input}, expect: { any: true } }`, {
      "a.yaml": "[{ n: 1.10 }, { n: true, x: null }]",
    });
    expect(cases.map((testCase) => printJson(testCase.input))).toEqual([
      '{"__proto__":1.0,"2":{"a":"}","b":1e400},"1":"v1.10${","0":[]}',
      '{"__proto__":1.0,"2":null,"1":"vtrue${","0":[null]}',
    ]);
  });

  test("of a file are parsed only for the cases that need them", async () => {
    const rules = `- files: "*.json"
  input: \${file.text}
  expect: [{ where: { file.stem: good }, value: "\${file.data}" }, { error: true }]`;
    expect((await imported(rules, { "good.json": "[1]", "bad.json": "[1" })).byId).toEqual({
      bad: { input: "[1", expect: { error: true } },
      good: { input: "[1]", expect: { value: [1] } },
    });
  });

  test("may be bytes, and an outcome may follow from a sibling's absence", async () => {
    const rules = `- files: "*.in"
  siblings: { out: "\${file.stem}.out" }
  input: \${file.content}
  expect: [{ where: { out.bytes: { present: false } }, error: true }, { value: "\${out.content}" }]`;
    expect((await imported(rules, { "a.in": "a", "a.out": Buffer.from([255]), "b.in": "b" })).byId).toEqual({
      a: { input: "a", expect: { valueBase64: "/w==" } },
      b: { input: "b", expect: { error: true } },
    });
  });
});

describe("ids", () => {
  test("follow the files' order by code point", async () => {
    const names = ["B", "a-b", "a/b", "a0", "\uff5e", "\u{1f600}"];
    const files = Object.fromEntries(names.toReversed().map((name) => [`d/${name}`, ""]));
    expect((await imported(FILE_RULE, files)).ids).toEqual(names);
  });

  test("come once from a folder that links to its own parent", async () => {
    const { path, invigil } = workspace({ "s.yaml": suiteOf(FILE_RULE), "d/e/a": "" });
    symlinkSync(path("d"), path("d/e/up"));
    expect((await invigil(["list", "s.yaml"])).stdout).toBe("e/a\n");
  });

  test("get a suffix for a missing, null, empty or repeated name, and only then", async () => {
    const records = [undefined, null, "", "twice", "twice", "once", 7].map((name, at) => ({ name, in: at, out: 0 }));
    const { ids } = await imported(rule("g/${test.name?}"), { "a.json": [...records, records[0]] });
    const shapes = ["g/~#", "g/~#", "g/~#", "g/twice~#", "g/twice~#", "g/once", "g/7", "g/~#-2"];
    expect(ids.map((id) => id.replace(/~[\da-f]{8}/, "~#"))).toEqual(shapes);
  });

  test("get a suffix at once if they say nothing of the record, so that a second one moves nothing", async () => {
    const [a, b] = [1, 2].map((n) => ({ in: n, out: n }));
    const [alone] = (await imported(rule("${file.stem}"), { "a.json": [a] })).ids;
    expect((await imported(rule("${file.stem}"), { "a.json": [b, a] })).ids[1]).toBe(alone);
  });

  test("stay when records are inserted and reordered", async () => {
    const record = fc.record({ name: fc.constantFrom(null, "a", "b", "c"), in: fc.nat(3), out: fc.nat(1) });
    const lists = fc.array(record, { minLength: 1, maxLength: 8 }).chain((before) =>
      record.chain((added) => {
        // The first repeat of a name is the one insertion that must move an id.
        const isFirstRepeat = added.name !== null && before.filter(({ name }) => name === added.name).length === 1;
        const after = isFirstRepeat ? before : [...before, added];
        return fc.tuple(fc.constant(before), fc.shuffledSubarray(after, { minLength: after.length }));
      }),
    );
    const idsStay = fc.asyncProperty(lists, async ([before, after]) => {
      const [old, now] = await Promise.all([before, after].map((list) => imported(rule(), { "a.json": list })));
      expect(Object.keys(now.byId)).toHaveLength(after.length);
      expect(now.byId).toMatchObject(old.byId);
    });
    await fc.assert(idsStay, { seed: 1, numRuns: 60 });
  });
});

test.each([
  ["a.json", '[\n\n {"in":1,"out":1}]', 3, 2],
  ["a.jsonl", '\n{"in":1,"out":1}', 2, 1],
  ["a.yaml", "# note\nx:\n  in: 1\n  out: 1", 2, 1],
])("a case's place is its record's in %s", async (name, content, line, column) => {
  const [{ place }] = (await imported(rule("x", name), { [name]: content })).cases;
  expect(place()).toEqual({ file: expect.stringContaining(name), line, column });
});

test("a suite module may import, with or without cases of its own", async () => {
  const rules = '[{ files: "*.txt", input: ["${file.text}", 10n], expect: { any: true } }]';
  const own = 'cases: () => [{ id: "own", expect: { sameAs: "a" } }]';
  const { invigil } = workspace({
    "only.mjs": `export default { name: "s", kind: "k", import: ${rules} }`,
    "both.mjs": `export default { name: "s", kind: "k", import: ${rules}, ${own} }`,
    "slip.mjs": 'export default { name: "s", import: [{ file: "*.txt" }] }',
    "a.txt": "",
  });
  expect((await invigil(["list", "only.mjs"])).output).toBe("a\n");
  expect((await invigil(["list", "both.mjs"])).output).toBe("own\na\n");
  expect((await invigil(["list", "slip.mjs"])).stderr).toMatch(/slip.mjs {2}unknown key "file"\n.*"files"/);
});

test("any name and any default can be written in a binding, and no text makes the parser throw", () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'${}[]".?|\\ a0\n') });
  const roundTrip = fc.property(tricky, fc.oneof(tricky, fc.jsonValue()), (name, fallback) => {
    const [before, binding, after] = parseText(`<\${t[${JSON.stringify(name)}] ?? ${JSON.stringify(fallback)}}}`);
    expect([before, binding.choices[0].source.field.steps, after]).toEqual(["<", [name], "}"]);
    expect(printJson(binding.choices[1].source.literal)).toBe(JSON.stringify(fallback));
    parseText(`\${t${name}`);
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 500 });
});

test.each([
  ["1.0", ["one"]],
  ["9007199254740993", ["big"]],
  ["null", ["null"]],
  ["false", ["false"]],
  ['"1"', ["text"]],
  ["{ equals: [1] }", ["list"]],
  ["{ present: false }", ["absent"]],
  ['{ type: [boolean, "null"] }', ["null", "false"]],
  ["{ type: number, not: 1 }", ["big", "near"]],
  ["{ matches: 1 }", ["text"]],
  ["{ not: { present: true } }", ["absent"]],
])("the condition %s picks %j", async (condition, names) => {
  const values = '"one":{"v":1},"big":{"v":9007199254740993},"near":{"v":9007199254740992},"null":{"v":null}';
  const data = `{${values},"false":{"v":false},"text":{"v":"1"},"list":{"v":[1.0]},"absent":{}}`;
  const rules = `- files: a.json
  each: /{test}
  where: { test.v: ${condition} }
  id: \${key.test}
  input: \${test}
  expect: { any: true }`;
  expect((await imported(rules, { "a.json": data })).ids).toEqual(names);
});
