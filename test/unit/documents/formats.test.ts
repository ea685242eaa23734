import { describe, expect, test } from "vitest";
import { loadValueParser, TEXT_FORMATS } from "../../../src/documents/formats/table.ts";
import { printJson } from "../../../src/json/print.ts";

const read = async (format, text, options = {}) => (await TEXT_FORMATS[format].load()).parse("f", text, options);
const refusal = (format, text, options = {}) =>
  read(format, text, options).then(
    ({ value }) => `no error, but ${printJson(value)}`,
    (error) => (error.name === "InvigilError" ? `${error.message}\n${error.hint}` : error.stack),
  );

test.each([
  ["json-stream", '1.0 {"b":1,"2":2}[]\n\n{\n"a": 1e400}"x"', '[1.0,{"b":1,"2":2},[],{"a":1e400},"x"]', [3, "a"], 4],
  ["json-stream", " \n", "[]", [], 2],
  ["yaml-stream", "a: 1.0\n---\n- x\n- 1.10\n", '[{"a":1.0},["x",1.10]]', [1, 1], 4],
  ["yaml-stream", "# none\n", "[]", [], 1],
  [
    "toml",
    'b = +1_0.50\n2 = 0xff\n__proto__.x = 9007199254740993\n[[t]]\n[[t]]\nd = 1979-05-27 07:32:00Z\n[t.u]\nv = [[], {w = "x"}]',
    '{"b":10.50,"2":255,"__proto__":{"x":9007199254740993},"t":[{},{"d":"1979-05-27 07:32:00Z","u":{"v":[[],{"w":"x"}]}}]}',
    ["t", 1, "d"],
    6,
  ],
  ["csv", 'b,2\n"é\né",1.0\n\n" ""x"",",\n', String.raw`[{"b":"é\né","2":"1.0"},{"b":" \"x\",","2":""}]`, [1], 5],
  ["tsv", 'a\tb\nsay "hi"\t1,2\n', String.raw`[{"a":"say \"hi\"","b":"1,2"}]`, [0, "b"], 2],
])("%s keeps spelling, order and lines: %j", async (format, text, json, path, line) => {
  const document = await read(format, text);
  expect([printJson(document.value), document.at(path).line]).toEqual([json, line]);
});

describe("a table", () => {
  const ROWS = [
    { a: "1", b: "x\ny" },
    { a: "2", b: "" },
  ];
  test.each([
    ["CRLF", 'a,b\r\n1,"x\r\ny"\r\n2,\r\n', {}],
    ["CRLF between rows only", 'a,b\r\n1,"x\ny"\r\n2,', {}],
    ["CR", 'a,b\r1,"x\ry"\r2,\r', {}],
    ["blank rows", '\n,\na,b\n1,"x\ny"\n , \n\n2,\n,\n', {}],
    ["unused columns", ',a,b ,,\n,1,"x\ny",,\n,2,,,\n', {}],
    ["Excel's sep line", 'sep=;\na;b\n1;"x\ny"\n2;\n', {}],
    ["semicolons", '"a";"b"\n1;"x\ny"\n2;\n', {}],
    ["tabs and no header", '1\t"x\ny"\n2\t\n', { columns: ["a", "b"] }],
    ["a separator", 'a, b\n1, "x\ny"\n2, \n', { separator: ", " }],
    ["comments and no header", '# "a\n1,"x\ny"\n#\n2,\n# end', { comment: "#", columns: ["a", "b"] }],
  ])("reads alike with %s", async (_, text, options) => {
    expect((await read("csv", text, options)).value).toEqual(ROWS);
  });

  test("has comments only at the start of a row", async () => {
    const document = await read("csv", '#\na,b\n#é\n#\n1#,"\n#2"\n', { comment: "#" });
    expect([document.value, document.at([0]).line]).toEqual([[{ a: "1#", b: "\n#2" }], 5]);
  });

  test("warns of a last row named Total that is no sum", async () => {
    const { warnings } = await read("csv", "a,b\ntotal,1\ny,2\nTotal,5\n");
    expect(warnings).toEqual([expect.stringMatching(/^f:4:1 .*totals/)]);
  });

  test("warns of a padded title that its columns make a row", async () => {
    const { warnings } = await read("csv", "Cases,\n1,2\n", { columns: ["a", "b"] });
    expect(warnings).toEqual([expect.stringMatching(/^f:1:1 .*title/)]);
  });
});

test.each([
  ["csv", "a;b|c\n1;2|3\n", /^f:1:1 .*by semicolons or bars, not by commas\n.*separator: ";"/],
  ["csv", "1\t2\n", /by tabs/, { columns: ["a", "b"], separator: "," }],
  ["csv", "Cases\n\na,b\n1,2\n", /^f:1:1 {2}"Cases" looks like a title/],
  ["csv", "Cases; all,\na,b\n1,2\n", /looks like a title/],
  ["csv", "```csv\na,b\n1,2\n```\n", /^f:1:1 .*code fence/],
  ["csv", "a, b\n1, 2\n", /a space follows each separator/],
  ["csv", "a,a\n1,2\n", /two columns are named "a"/],
  ["csv", "a,b\n1,2\n1,2,3\n", /^f:3:1 {2}this row has 3 cells, and the header names 2/],
  ["csv", "a,b\n1,2\nend\n", /^f:3:1 {2}this row has 1 cell/],
  ["csv", "a,,b\n1,2,3\n", /^f:2:1 {2}column 2 has a value/],
  ["csv", "a,b\n1,2\n", /^f:1:1 .*repeats the names.*\n.*needs no "columns"/, { columns: ["a", "b"] }],
  ["csv", 'a,b\n1,2\n3,"4\n5,6\n', /^f:3:1 .*never closed/],
  ["toml", "a = 1\na = 2\n", /^f:2:1 {2}not valid TOML/],
  ["toml", "a = 1\rb = 2\n", /^f:1:6 .*a CR has no LF/],
  ["toml", "a = -inf\n", /^f:1:1 {2}JSON cannot hold -inf/],
  ["toml", "a = [[[1]]]\n", /nested past the limit of 2/, { maxDepth: 2 }],
  ["toml", `a = ${"[".repeat(20_000)}${"]".repeat(20_000)}`, /nested/],
  ["json-stream", "1\n007", /^f:2:2 {2}expected a space between two values/],
  ["yaml-stream", "&a 1\n---\n*a\n", /^f:3:1 .*has no anchor/],
  ["yaml-stream", "1\n---\n[\n", /not valid YAML/],
  ["yaml", "1\n---\n2\n", /as: yaml-stream/],
  ["jsonl", '[\n{"a": 1},\n{"a": 2}\n]\n', /one JSON value over several lines/],
  ["jsonl", '{\n"a": 1}\n{\n"a": 2}\n', /as: json-stream/],
  ["json", '{"a": 1}\n{"a": 2}\n', /This is JSON Lines/],
  ["json", "Here:\n```json\n[]\n```\n", /Line 2 is a Markdown code fence/],
  ["jsonl", "```\n1\n```\n", /Line 1 is a Markdown code fence/],
])("%s names the cause of mistake %#", async (format, text, message, options = {}) => {
  expect(await refusal(format, text, options)).toMatch(message);
});

test.each([
  ["json", "[1,]"],
  ["jsonl", "// a\n1"],
  ["jsonl", "\ufeff\n1"],
  ["json-stream", "1 /* a */"],
] as const)("as a value, %s allows nothing that only people's files may have", async (format, text) => {
  const parse = await loadValueParser(format);
  expect(() => parse(text)).toThrow(/^text:1:/);
  expect(printJson(parse("1.0"))).toContain("1.0");
});

test("as a value, JSON Lines ends a line only at LF", async () => {
  const parse = await loadValueParser("jsonl");
  expect(parse("[1,\r2]\r\n\r\n3")).toEqual([[1, 2], 3]);
  expect(() => parse("1\r2")).toThrow(/expected the end/);
});

test("an empty row or one of white space counts if it is in quotes, or is more than spaces", async () => {
  expect((await read("csv", 'a,b\n" ",""\n\u00a0,\n"",""\n ,\n')).value).toEqual([
    { a: " ", b: "" },
    { a: "\u00a0", b: "" },
    { a: "", b: "" },
  ]);
});

test.each(['"x\t1\ny" z\t2\n', '"x""y" z\t1\n'])(
  "a stray quote in a TSV neither joins nor alters cells: %j",
  async (rows) => {
    expect(await refusal("tsv", `a\tb\n"ok" too\t"""\t"\n${rows}`)).toMatch(/^f:3:1 .*after its closing quote/);
  },
);

test("as a value, a table keeps what a spreadsheet's file would lose", async () => {
  const parse = await loadValueParser("csv");
  expect(parse("a, b,\n,,\n\n")).toEqual([{ a: "", " b": "", "": "" }]);
  expect(parse("a\n\n1\n")).toEqual([{ a: "" }, { a: "1" }]);
  expect(() => parse("a,b\n1,2,\n")).toThrow(/^text:2:1 .*3 cells/);
  expect(() => parse('a,b\n1,2\n""\n')).toThrow(/^text:3:1 .*1 cell/);
  expect(() => parse("sep=,\na,b\n1,2,3\n")).toThrow(/3 cells/);
  expect(() => parse("a,a\n1,2\n")).toThrow(/same name/);
});
