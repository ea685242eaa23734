// The rules are those of docs/reference/recipes.md, so that the page cannot drift from what works.
import { readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { expect, test } from "vitest";
import { loadSuite } from "../../../dist/index.js";
import { RECIPES, suiteOf } from "../../../examples/recipes/recipes.ts";
import { invigil, PROJECT, workspace } from "../../support/invigil.ts";
import { imported } from "./imported.ts";

const read = (path) => readFileSync(join(PROJECT, path), "utf8").replaceAll("\r", "");
const yamlIn = (text) => /```yaml\n(.*?)```/s.exec(text)?.[1];
const [wholeSuites, shapes] = read("docs/reference/recipes.md").split("## Shapes of data");
const sections = shapes.split(/^### /m).map((text) => [text.split("\n")[0], yamlIn(text)]);
const recipes = new Map(sections.filter(([, rules]) => rules));

const gives = (input, value, more = {}) => ({ input, expect: { value }, ...more });

const EXAMPLES = {
  "Several cases of one record": [
    {
      "a.json": {
        valid: [
          { name: "a", text: "A", hex: "41" },
          { name: "b", text: "B", hex: "42", lossy: true },
        ],
      },
      "b.json": { invalid: [] },
    },
    {
      "a/encode": gives("A", "41", { kind: "encode" }),
      "a/decode": gives("41", "A", { kind: "decode" }),
      "b/encode": gives("B", "42", { kind: "encode" }),
    },
    ['1 record is left out for having no "valid", at b.json:1:1.'],
  ],
  "Blocks of lines": [
    { "blocks.test": "# c\n.[]\n[1,2]\n1\n2\n\nempty\nnull" },
    { ".[]": gives({ program: ".[]", input: [1, 2] }, [1, 2]), empty: gives({ program: "empty", input: null }, []) },
  ],
  "Globs with excludes": [
    {
      "core/a.json": [{ name: "x", in: 1, out: 2 }],
      "core/._a.json": "\0",
      "core/deep/b.json": "not matched",
      "extras/c.jsonl": '{"name":"x","in":3,"out":4}\r\n\r\n{"name":"y","in":5,"out":6}\n',
      "extras/more/d.jsonl": '{"name":"x","in":7,"out":8}',
      "extras/drafts/e.jsonl": "excluded",
    },
    { "core/a/x": gives(1, 2), "extras/c/x": gives(3, 4), "extras/c/y": gives(5, 6), "extras/more/d/x": gives(7, 8) },
  ],
  "Groups keyed by name": [
    {
      "examples.yaml": `Level 1:
        variables: { a: 1 }
        cases:
          simple: { template: t, result: r }
          2: { template: u, variables: null, result: no }`,
    },
    {
      "Level 1/simple": gives({ template: "t", variables: { a: 1 } }, "r"),
      "Level 1/2": gives({ template: "u", variables: null }, "no"),
    },
  ],
  "Tuples, a sentinel and any one of several results": [
    { "tuples.json": '[["{a}", "1"], ["{b*}", ["x,y", "y,x"]], ["{", false], ["null", null], ["zero", 0]]' },
    {
      "{a}": gives("{a}", "1"),
      "{b*}": { input: "{b*}", expect: { anyOf: [{ value: "x,y" }, { value: "y,x" }] } },
      "{": { input: "{", expect: { error: true } },
      null: gives("null", null),
      zero: gives("zero", 0),
    },
  ],
  "An error by a flag, or by a field's presence": [
    {
      "cases.json": [
        { name: "a", raw: 1, must_fail: true },
        { name: "b", raw: 2, error: "TooLong" },
        { name: "c", raw: 3, can_fail: true, expected: 4 },
        { name: "d", raw: 5, must_fail: false, expected: 6 },
      ],
    },
    {
      a: { input: 1, expect: { error: true } },
      b: { input: 2, expect: { error: "TooLong" } },
      c: gives(3, 4, { tolerate: { error: true } }),
      d: gives(5, 6),
    },
  ],
  "A file per case, with the expected file beside it": [
    {
      "cases/a/v1.2.in.md": "\ufeff# ${file.name}\r\n",
      "cases/a/v1.2.out.html": "<h1>\r\n",
      "cases/empty.in.md": "",
      "cases/empty.out.html": "",
    },
    { "a/v1.2": gives("\ufeff# ${file.name}\r\n", "<h1>\r\n"), empty: gives("", "") },
  ],
  "Bytes, with the expected file in a sibling folder": [
    { "encoded/a.bin": "hi", "decoded/a.json": "null" },
    { a: { inputBase64: "aGk=", expect: { value: null } } },
  ],
  "Files that a manifest names": [
    {
      "manifest.json": { sequence: [{ "@id": "#t1", input: "in/1.json", expect: "out\\1.yaml" }] },
      "in/1.json": [1],
      "out/1.yaml": "a: 2",
    },
    { "#t1": gives([1], { a: 2 }) },
  ],
  "The outcome, kind and tags from the path": [
    { "tests/parse/numbers/y_zero.txt": "0", "tests/parse/n_bad.txt": Buffer.from([255]), "tests/print/i_odd.txt": "" },
    {
      "parse/numbers/y_zero": { kind: "parse", tags: ["parse", "numbers"], input: "0", expect: { schema: true } },
      "parse/n_bad": { kind: "parse", tags: ["parse"], inputBase64: "/w==", expect: { error: true } },
      "print/i_odd": { kind: "print", tags: ["print"], input: "", expect: { any: true } },
    },
  ],
  "The kind, tags and features from fields, and disabled cases": [
    {
      "cases.json": [
        { name: "a", operation: "add", in: 1, out: 2, tags: ["x", "y"], slow: true, needs: "big" },
        { name: "b", operation: "sub", in: 3, out: 4, skip: true, why: "Disputed." },
        { name: "c", operation: "sub", in: 5, out: 6, skip: false },
      ],
    },
    {
      a: gives(1, 2, { kind: "add", tags: ["x", "y", "slow"], requires: ["big"] }),
      b: gives(3, 4, { kind: "sub", disabled: "Disputed." }),
      c: gives(5, 6, { kind: "sub" }),
    },
  ],
  "Levels and citations from the data": [
    {
      "cases.json": [
        { name: "a", in: 1, out: 2, priority: "optional", labels: ["slow", "spec-1.4"] },
        { name: "b", in: 3, out: 4, labels: [] },
      ],
    },
    { a: gives(1, 2, { level: "may", covers: ["spec-1.4"] }), b: gives(3, 4) },
    [],
    "requirements: [{ id: spec-1.4, text: It MUST add. }]",
  ],
  "Absent, null and false": [
    {
      "cases.json": [
        { name: "absent", out: 1 },
        { name: "null", base: null, strict: null, out: null },
        { name: "false", base: false, strict: false, out: false },
      ],
    },
    {
      absent: gives({ strict: true }, 1),
      null: gives({ base: null, strict: null }, null),
      false: gives({ base: false, strict: false }, false),
    },
  ],
  "Records with no oracle, and with no name": [
    { "cases.json": '["note",\n{"in":1,"expected":null},\n{"in":2},\n{"in":3},\n{"comment":"c","in":4,"expected":5}]' },
    { "all/~SUFFIX": gives(1, null), "all/c": gives(4, 5) },
    ["2 records are left out for having no oracle, the first at cases.json:3:1."],
  ],
};

test.each([...new Set([...recipes.keys(), ...Object.keys(EXAMPLES)])])("%s", async (title) => {
  const [files, cases, said = [], settings = ""] = EXAMPLES[title];
  const { byId, warnings } = await imported(recipes.get(title) + settings, files);
  const found = Object.entries(byId).map(([id, testCase]) => [id.replace(/~[\da-f]{8}$/, "~SUFFIX"), testCase]);
  expect(Object.fromEntries(found)).toEqual(cases);
  expect(warnings).toEqual(said);
});

test("the reference's first suite runs from a root, with shared resources, and a failure points into the data", async () => {
  const { invigil } = workspace({
    "types.suite.yaml": `${yamlIn(read("docs/reference/importing.md"))}resources: remotes\nstdout: json\n`,
    "checkout/remotes/answer.json": "true",
    "checkout/tests/draft7/type.json": `[{ "description": "g", "schema": {}, "tests": [
      { "description": "yes", "data": 1, "valid": true },
      { "description": "no", "data": 2, "valid": false }] }]`,
    "subject.cjs": 'console.log(require(process.env.INVIGIL_RESOURCES + "/answer.json"))',
  });
  const options = ["--root", "checkout", "--transport", "exec", "--", process.execPath, "subject.cjs"];
  const { status, output } = await invigil(["run", "types.suite.yaml", ...options]);
  expect([status, output]).toEqual([1, expect.stringContaining("1 pass, 1 fail")]);
  expect(output).toContain("type/g/no");
  expect(output).toContain("type.json:3:7");
});

test.each(Object.keys(RECIPES))("the page links to the example %s, or shows it as it is", (name) => {
  const isLinked = wholeSuites.includes(`](../../examples/recipes/${basename(suiteOf(name))})`);
  if (!isLinked) expect(wholeSuites).toContain(read(relative(PROJECT, suiteOf(name))));
});

test("the XML recipe runs, with the reader that the page shows", async () => {
  expect(wholeSuites).toContain(read("examples/recipes/read-xml.js"));
  const { status, output } = await invigil(["run", suiteOf("durations"), "--", ...RECIPES.durations()]);
  expect([status, output]).toEqual([0, expect.stringContaining("8 pass")]);
  const [first] = (await loadSuite(suiteOf("durations"))).cases;
  expect(read("examples/recipes/durations.xml").split("\n")[first.place().line - 1]).toContain("<test ");
});
