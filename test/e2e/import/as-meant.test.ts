import { describe, expect, test } from "vitest";
import { loadSuite, printJson } from "../../../dist/index.js";
import { loadValueParser } from "../../../src/documents/formats/table.ts";
import { workspace } from "../../support/invigil.ts";
import { ECHO } from "../../support/subjects.ts";
import { imported, refusalOf } from "./imported.ts";

const rule = (keys) => `- ${JSON.stringify({ each: "/{r}", input: "${r.a}", expect: { any: true }, ...keys })}`;

async function read(keys, text) {
  const { cases, warnings } = await imported(rule(keys), { [keys.files]: text });
  return { inputs: cases.map(({ input }) => input), warnings };
}

const BLOCKS = "^IN\\n(?<a>[^]*?)\\nEND";
test.each([
  ["a CRLF in a field of a record whose lines end in LF", BLOCKS, "IN\np\r\nq\nEND\n", ["p\r\nq"]],
  ["a CR at that field's end", BLOCKS, "IN\np\r\nEND\n", ["p\r"]],
  ["a record of CRLF among those of LF", BLOCKS, "IN\r\np\r\nq\r\nEND\r\nIN\nr\r\ns\nEND\n", ["p\nq", "r\r\ns"]],
  ["a lone CR in a file of CRLF", BLOCKS, "IN\r\np\rq\r\nr\r\nEND\r\n", ["p\rq\nr"]],
  ["lines that end either way", "^(?<a>.+)$", "p\r\nq\nr\r\n", ["p", "q", "r"]],
  ["messages of CRLF, between empty lines", "(?<a>(?:.+\\n)+)", "p\r\nq\r\n\nr\r\n\n", ["p\r\nq\r\n", "r\r\n"]],
])("regex reads %s", async (_, regex, text, inputs) => {
  expect(await read({ files: "d", regex }, text)).toEqual({ inputs, warnings: [] });
});

test("a text among numbers is no comment, and is counted when it is left out", async () => {
  const keys = { files: "d.json", input: "${r}", where: { r: { not: { type: "string" } } } };
  expect((await read(keys, '[1, "a"]')).warnings).toEqual([expect.stringContaining('1 record is left out by "where"')]);
  expect((await read(keys, '[[1], "a"]')).warnings).toEqual([]);
});

describe("a table", () => {
  const files = "d.csv";

  test("keeps a lone CR in a cell", async () => {
    expect((await read({ files }, 'a,b\r\n"p\rq",1\r\n')).inputs).toEqual(["p\rq"]);
  });

  test.each([
    ["a;b\n(mm);[°C]\n1;1,5\n2;2\n", 2],
    ["a,b\n-,(kg)\n1,1\n2,2\n", 2],
    ["a,b\n1,1\n2,2\nNote: measured in March,\n", 4],
    ["a,b\n1,0.1\n2,0.2\nTotal,0.3\n", 4],
  ])("leaves out and counts a row that is about the others: %j", async (text, line) => {
    const warnings = [`1 record is left out as units, notes or totals, at d.csv:${line}:1.`];
    expect(await read({ files }, text)).toEqual({ inputs: ["1", "2"], warnings });
  });

  test.each([
    ["a,b\nmm,kg\n1,1\n2,2\n", 2],
    ['a,b\n"(mm)",(kg)\n1,1\n2,2\n', 2],
    ["a,b\n1,1\n2,2\nmeasured in March,\n", 4],
  ])("keeps and names a row that could as well be a case: %j", async (text, line) => {
    const { inputs, warnings } = await read({ files }, text);
    expect([inputs.length, warnings]).toEqual([3, [expect.stringContaining(`d.csv:${line}:1`)]]);
  });

  test.each(["a,b\n(x),(x)\ny,y\nz,z\n", "a,b\nx,\n1,1\n2,2\n", "a,b\n[1],1\n1,1\n2,2\n", "a,b\n1,1\n2,2\nabc,\n"])(
    "takes odd cases without a word: %j",
    async (text) => {
      const { inputs, warnings } = await read({ files }, text);
      expect([inputs.length, warnings]).toEqual([3, []]);
    },
  );

  test("keeps its totals where it is one value", async () => {
    const { inputs } = await read({ files, each: undefined, input: "${file.data}" }, "a,b\nx,1\ny,2\nTotal,3\n");
    expect(inputs[0]).toHaveLength(3);
  });

  test("under a title as wide as itself names the title", async () => {
    expect(await refusalOf(rule({ files }), { [files]: "Cases,March\na,b\nx,y\n" })).toMatch(/^d.csv:2:1 .*\n.*title/);
  });
});

describe("a number with a leading zero in YAML", () => {
  const load = (line) =>
    loadSuite(workspace({ "s.yaml": `format: invigil/suite@1\nname: s\nkind: k\ncases:\n- ${line}` }).path("s.yaml"));

  test("is the text that was typed", async () => {
    const { cases, warnings } = await load(
      "{ id: a, input: [007, -01.5, 0, 0.5, 0x10, !!int 07], expect: { any: true } }",
    );
    expect(printJson(cases[0]?.input as never)).toBe('["007","-01.5",0,0.5,16,7]');
    expect(warnings).toEqual([
      expect.stringContaining('Write "007", or 7 for'),
      expect.stringContaining("or -1.5 for"),
    ]);
  });

  test("needs no warning as a name or a key", async () => {
    const { cases, warnings } = await load("{ id: 007, tags: [01], input: { 02: a }, expect: { any: true } }");
    expect([cases[0], warnings]).toMatchObject([{ id: "007", tags: ["01"], input: { "02": "a" } }, []]);
  });

  test.each([
    "expect: { matches: { a: { $min: -0#1, $max: 0#2.50 }, b: { $not: { $length: 0#3 } } } }",
    "expect: { anyOf: [{ matches: { $length: { $anyOf: [0#1, 0#2] } } }, { schema: { items: { minimum: 0#1 } } }] }",
    "expect: { error: { data: { status: { $min: 0#400 } } } }",
    "expect: { any: true }, turns: [{ input: 1, expect: { schema: { maxLength: 0#1, multipleOf: 0#1e1 } } }]",
    "expect: { any: true }, http: { otherwise: { status: 0#200 }, requests: { $length: 0#2 } }",
  ])("is a number where an oracle takes no text: %s", async (keys) => {
    const printed = async (zero) => {
      const { cases } = await load(`{ id: a, input: 1, ${keys.replaceAll("0#", zero)} }`);
      return printJson({ ...cases[0], place: null } as never);
    };
    expect(await printed("0")).toBe(await printed(""));
  });

  test("is a number in the schema of a kind's inputs", async () => {
    const text = "format: invigil/suite@1\nname: s\nkind: k\ninputSchemas: { k: { type: integer, minimum: 01 } }\n";
    const space = workspace({ "s.yaml": `${text}cases: [{ id: a, input: 1 }]` });
    space.write("echo.cjs", ECHO);
    const subjects = ["--subject", "node echo.cjs", "--subject", "node echo.cjs other"];
    expect(await space.invigil(["compare", "s.yaml", ...subjects, "--cases", "2"])).toMatchObject({ status: 0 });
  });

  test("stays text in a value that only looks like a pattern or a schema", async () => {
    const expected = "{ allOf: [{ matches: { $equals: { $min: 01 } } }, { schema: { const: { minimum: 01 } } }] }";
    const { cases } = await load(`{ id: a, input: { $min: 01 }, expect: ${expected} }`);
    expect(printJson([cases[0]?.input, cases[0]?.expect] as never).match(/"01"/g)).toHaveLength(3);
  });

  test("is a number in a rule, and in data that is bound to a bound", async () => {
    const { cases } = await imported(
      '- { files: d.yaml, each: "/{r}", input: "${r.a}", timeout: 05, expect: { matches: { $min: "${r.a}", $max: 09 } } }',
      { "d.yaml": "- a: 02" },
    );
    expect(cases).toMatchObject([{ input: "02", timeout: 5, expect: { matches: { $min: 2, $max: 9 } } }]);
  });

  test.each([
    ["01", [1, "01"]],
    ["{ equals: [01] }", [[1]]],
    ["{ not: 01 }", ["1", 2, [1]]],
  ])("meets both the number and the text in the condition %s", async (condition, inputs) => {
    const { cases } = await imported(
      `- { files: d.json, each: "/{r}", where: { r.a: ${condition} }, input: "\${r.a}", expect: { any: true } }`,
      { "d.json": JSON.stringify([1, "01", "1", 2, [1]].map((a) => ({ a }))) },
    );
    expect(cases.map(({ input }) => input)).toEqual(inputs);
  });

  test("is a number where a key takes no text, and in an answer", async () => {
    expect((await load("{ id: a, timeout: 05, expect: { any: true } }")).cases[0]).toMatchObject({ timeout: 5 });
    expect((await loadValueParser("yaml"))("007")).toBe(7);
  });
});
