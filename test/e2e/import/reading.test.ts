import { describe, expect, test } from "vitest";
import { loadSuite, printJson } from "../../../dist/index.js";
import { workspace } from "../../support/invigil.ts";
import { imported, refusalOf, suiteOf } from "./imported.ts";

const rule = (keys, input = "${r}") =>
  `- { ${keys}, each: "/{r}", id: "\${r.a}", input: ${JSON.stringify(input)}, expect: { any: true } }`;
const inputsOf = ({ cases }) => cases.map(({ input }) => JSON.parse(printJson(input)));
const linesOf = ({ cases }) => cases.map(({ place }) => place().line);

test.each([
  ["files: d.CSV", "d.CSV", "\ufeffa,b\r\n,\r\nx,1\r\n", 3],
  ["files: d.tsv", "d.tsv", "a\tb\nx\t1\n", 2],
  ["files: d.txt, separator: ;, columns: [a, b], comment: //", "d.txt", "// c\nx;1\n", 2],
  ["files: d.json, as: json-stream, comment: '#'", "d.json", '# c\n{"a": "x",\n"b": "1"}', 2],
  ["files: d.yaml, as: yaml-stream", "d.yaml", "---\na: x\nb: '1'\n", 2],
  ["files: d.cases", "d.cases", "- { a: x, b: '1' }\n", 1],
  ["files: d.toml", "d.toml", "\n[one]\na = 'x'\nb = '1'\n", 2],
])("a rule with %s reads its records at their lines", async (keys, name, text, line) => {
  const suite = await imported(rule(keys), { [name]: text });
  expect([inputsOf(suite), linesOf(suite), suite.warnings]).toEqual([[{ a: "x", b: "1" }], [line], []]);
});

describe("a file whose name tells no format", () => {
  const whole = "- { files: d.txt, input: '${file.data}', expect: { any: true } }";
  test.each(["a,b\n1,2\n", "a = 1\nb = 2\n", "[t]\na = 1\n", 'a,b\n"1",2\n'])(
    "is not taken for YAML: %j",
    async (text) => {
      expect(await refusalOf(whole, { "d.txt": text })).toMatch(/^d.txt:\d.*\n.*Say what it is with "as"/);
    },
  );

  test.each([
    ["word\n", "word"],
    ["# c\n>\n a\n b\n", "a b\n"],
    ['"a\\tb"', "a\tb"],
  ])("may still be a YAML scalar: %j", async (text, value) => {
    expect(inputsOf(await imported(whole, { "d.txt": text }))).toEqual([value]);
  });
});

test("a JSON array on one line of a .jsonl file is named as the cause", async () => {
  expect(await refusalOf(rule("files: d.jsonl"), { "d.jsonl": '[{"a": 1}]' })).toMatch(/this JSON array is one line/);
});

test("a sibling and a source may name their format", async () => {
  const { path } = workspace({
    "a.in": "x",
    "a.out": "1.0 2",
    "s.yaml": `${suiteOf(`- files: a.in
  siblings: { out: { path: a.out, as: json-stream } }
  input: \${out.data}
  expect: { any: true }`)}cases:
- { id: stream, source: { path: a.out, as: json-stream, pointer: /0 }, expect: { any: true } }
- { id: yaml, source: { path: a.out, as: yaml }, expect: { any: true } }`,
  });
  const { cases } = await loadSuite(path("s.yaml"));
  expect(cases.map(({ input }) => printJson(input as never))).toEqual(["1.0", '"1.0 2"', "[1.0,2]"]);
});

describe("regex", () => {
  const pairs = rule("files: d, comment: '#', regex: '^(?<a>\\w+)(?: (?<b>.+))?$'");

  test("makes a record of each match, and counts the lines that it passes over", async () => {
    const suite = await imported(pairs, { d: "\ufeff# c\r\nx 1\u2028z\r\n\r\n?\r\ny\r\n  \r\n!" });
    expect([inputsOf(suite), linesOf(suite), suite.warnings]).toEqual([
      [{ a: "x", b: "1\u2028z" }, { a: "y" }],
      [2, 5],
      ['2 lines are left out by "regex", the first at d:4.'],
    ]);
  });

  test("reads blocks, which may hold a comment but not start on one", async () => {
    const blocks = rule("files: d, comment: '#', regex: '^(?<a>.+)\\n(?<b>(?:.+\\n?)*)'");
    expect(inputsOf(await imported(blocks, { d: "# c\nx\n#1\n2\n\n#\ny\n3" }))).toEqual([
      { a: "x", b: "#1\n2\n" },
      { a: "y", b: "3" },
    ]);
  });

  test("keeps a space at a line's end, and warns if every line has one", async () => {
    const suite = await imported(pairs, { d: "x 1 \ny 2\n" });
    expect([inputsOf(suite)[0].b, suite.warnings]).toEqual(["1 ", []]);
    expect((await imported(pairs, { d: "x 1 \ny 2 \n" })).warnings).toEqual([
      expect.stringMatching(/^d:1:1 {2}every line ends in white space/),
    ]);
  });

  test("makes no record of an empty match", async () => {
    expect((await imported(rule("files: d, regex: '(?<a>[a-z]*)'"), { d: "x😀\n\ny\n" })).ids).toEqual(["x", "y"]);
  });

  test("that matches nothing says so", async () => {
    expect(await refusalOf(pairs, { d: "?" })).toMatch(/yields no case\n.*"regex" does not match this line/);
  });

  test("that runs away is stopped", async () => {
    expect(await refusalOf(rule("files: d, regex: '^(?<a>(\\w+ ?)+)$'"), { d: `x\ny\n${"a".repeat(60)}!` })).toMatch(
      /^s.yaml:5:\d+ {2}this regular expression did not finish within 2 s, from d:2 on/,
    );
  });
});

describe("a reader module", () => {
  const files = (reader) => ({ "d/x.txt": "\ufeffone two", "r.mjs": reader });
  const read = rule("files: d/x.txt, read: ./r.mjs");

  test("lies beside the suite file, and its code is part of the report", async () => {
    const reader = 'export default async (text, path) => text.split(" ").map((a) => ({ a, path }));';
    const space = workspace({ "root/d/x.txt": "\ufeffone two", "s/r.mjs": reader, "s/s.yaml": suiteOf(read) });
    const suite = await loadSuite(space.path("s/s.yaml"), { root: space.path("root") });
    expect(inputsOf(suite)).toEqual(["one", "two"].map((a) => ({ a, path: "d/x.txt" })));
    const code = async () => {
      const subject = ["--transport", "exec", "--", process.execPath, "-p", "1"];
      await space.invigil(["run", "s/s.yaml", "--root", "root", "--case", "one", "--report", "r.json", ...subject]);
      return space.json("r.json").suite.code;
    };
    const before = await code();
    space.write("s/r.mjs", `${reader} // changed`);
    expect(await code()).not.toEqual(before);
  });

  test.each([
    ['export default () => {\n throw new Error("bad");\n};', /^r.mjs:2:\d+ {2}cannot read d\/x.txt: bad/],
    ["export default () => {};", /cannot read d\/x.txt: JSON cannot hold undefined/],
    ["export const read = () => [];", /^s.yaml:5:.* exports no function by default/],
    ["export default () => [{ a: 1 }, {}];", /^d\/x.txt {2}this record has no r.a\nThe record is \/1/],
  ])("that is faulty gets a message: %s", async (reader, message) => {
    expect(await refusalOf(read, files(reader))).toMatch(message);
  });
});

test.each([
  ["${r.n | json}", "1.50"],
  ["${r.y|yaml}", "null"],
  ["${r.twice | json | json}", "[2]"],
  ["${r.n ?? r.y | json}", "1.50"],
  ['${r.x ?? "[1]" | json}', "[1]"],
  ['${r.x | json ?? "a | b}"}', '"a | b}"'],
  [["${r.x? | json}", "${r.x | json?}", "n${r.n | json}"], '["n1.50"]'],
])("the filter in %j gives %s", async (input, json) => {
  const record = { a: "x", n: "1.50", y: "~", twice: '"[2]"' };
  const { cases } = await imported(rule("files: d.json", input as string), { "d.json": [record] });
  expect(printJson(cases[0]?.input as never)).toBe(json);
});

test("a regex may mix Unicode properties with needless escapes, and none is read as a plain letter", async () => {
  const withRegex = (source) => rule(`files: d, regex: '${source}'`);
  expect((await imported(withRegex("^(?<a>[^\\p{L}]+)\\-"), { d: "é-\n1-\n" })).ids).toEqual(["1"]);
  expect(await refusalOf(withRegex("{(?<a>\\p{L})"), { d: "{p{L}" })).toMatch(/valid under the flag u/);
  expect(await refusalOf(withRegex("(?<a>[^\\h]+)"), { d: "hi" })).toMatch(/have no \\h/);
});
