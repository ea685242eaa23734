import { describe, expect, test } from "vitest";
import { loadSuite, parseJson, run } from "../../../dist/index.js";
import { failureKey } from "../../../src/judge/evidence/failure-key.ts";
import { comparedIn } from "../../../src/render/page/compared.ts";
import { workspace } from "../../support/invigil.ts";

const HEAD = "format: invigil/suite@1\nname: s\nkind: k\n";
const SORT = "export default (value) => value.sort();";
const echo = { name: "echo", kinds: { k: (input) => input } };

const fileOf = (yaml, files = {}) => workspace({ "suite/s.yaml": HEAD + yaml, ...files }).path("suite/s.yaml");
const reportOf = async (yaml, files, subject = echo) => (await run({ suite: fileOf(yaml, files), subject })).report;

/** The result of one case whose answer is its input. All three are YAML. */
async function resultOf(compare, answer, oracle) {
  const yaml = `compare: ${compare}\ncases:\n  - { id: a, input: ${answer}, expect: ${oracle} }\n`;
  return (await reportOf(yaml, { "suite/sort.js": SORT })).results[0];
}

describe("a format keeps different content apart", () => {
  const verdictOf = async (name, expected, answer) =>
    (await resultOf(`{ normalize: [${name}] }`, JSON.stringify(answer), `{ value: ${JSON.stringify(expected)} }`))
      .verdict;

  test.each([
    // A format, a text, the same content spelt otherwise, and other content.
    ["csv", "id,name\n", '"id",name\r\n', ["wrong,header\n", "Error: locked\n", "", "id\n"]],
    ["csv", "a,b\n\n", "a,b\r\n\r\n", ["a,b\n", "a,c\n\n"]],
    ["tsv", "1\tAda\n", "1\tAda", ["2\tBob\n", ""]],
    ["tsv", "a\tb\n1\tx\n", "a\tb\r\n1\tx", ['a\tb\n"1"\tx\n', 'a\tb\n1\t"x"\n', '"a"\tb\n1\tx\n']],
    ["tsv", 'a\tb\n"1\n2"\t"é"x\n', 'a\tb\n"1\n2"\t"é"x', ['a\tb\n"1\n2"\t"""é""x"\n']],
    ["csv", "a\n1\n2\n", 'a\r\n"1"\r\n2', ["a\n1\n\n2\n", "a\n\n1\n2\n"]],
    [
      "csv",
      "a,b\n1,2\n3,4\n",
      "a,b\n1,2\n3,4",
      ["a,b\n1,2\n3,4\n\n", "a,b\n1,2\n\n3,4\n", "a,b\r\r\n1,2\r\r\n3,4\r\r\n"],
    ],
    ["yaml", "a: 'no'", "a: no", ["%YAML 1.1\n---\na: no"]],
    [
      "yaml",
      "[false, 1.5, 7, null, x]",
      "%YAML 1.1\n---\n[no, 1.5, 7, ~, x]",
      ["%YAML 1.1\n---\n['no', 1.5, 7, ~, x]"],
    ],
    ["yaml", "10", "%YAML 1.1\n---\n10", ["%YAML 1.1\n---\n010"]],
    ["yaml-stream", "'1:30': x", "%YAML 1.1\n---\n'1:30': x", ["%YAML 1.1\n---\n1:30: x"]],
    ["json", '{"a":2}', '{ "a": 2 }', ['{"a":1,"a":2}', '{"a":2,"a":2}']],
    ["jsonl", '{"a":2}', '{"a":2}\r\n', ['{"a":1,"a":2}']],
    ["json-stream", '[{"a":2}]', '[ {"a":2} ]', ['[{"a":1,"\\u0061":2}]']],
    ["yaml", "1: a", "{ 1: 'a' }", ['"1": a', '"!!int 1": a', "1.0: a"]],
    ["yaml", "'true': a", '"true": a', ["true: a"]],
    ["yaml", "null", "~", ["", "# nothing\n"]],
    ["yaml-stream", "null: a", "~: a", ['"null": a']],
    ["toml", "d = 1979-05-27", "d=1979-05-27", ['d = "1979-05-27"', 'd = { "!!timestamp" = "1979-05-27" }']],
  ])("%s: %j", async (name, text, same, others) => {
    const verdicts = [];
    for (const answer of [same, ...others]) verdicts.push(await verdictOf(name, text, answer));
    expect(verdicts).toEqual(["pass", ...others.map(() => "fail")]);
  });

  test("and so does lower-case, in bytes", async () => {
    const bytes = (base64) => `{ stdout: { base64: "${base64}" } }`;
    expect((await resultOf("{ normalize: [lower-case] }", bytes("/0FB"), `{ value: ${bytes("/0fb")} }`)).verdict).toBe(
      "fail",
    );
  });
});

test.each([
  ["json", '{"a":1,"a":2}', '{"a":2}'],
  ["jsonl", '{"a":1,"a":2}', '{"a":2}'],
  ["json-stream", '{"a":1,"a":2}', '{"a":2}'],
  ["yaml", "{ ~: 1, null: 2 }", "null: 2"],
])("expected text that %s declines fails only its own case, with the step", async (name, repeated, plain) => {
  const cases = [
    { id: "same", input: repeated, expect: { value: repeated } },
    { id: "other", input: plain, expect: { value: repeated } },
    { id: "pattern", input: repeated, expect: { matches: repeated } },
    { id: "negated", input: plain, expect: { matches: { $not: repeated } } },
    { id: "fine", input: plain, expect: { value: plain } },
  ];
  const { results } = await reportOf(`compare: { normalize: [${name}] }\ncases: ${JSON.stringify(cases)}`);
  const failed = { verdict: "fail", note: expect.stringMatching(/the expected value: .*normalize: \[\]\.$/) };
  expect(results).toMatchObject([failed, failed, failed, failed, { verdict: "pass" }]);
});

describe("normalizers", () => {
  const PARSED = "[{ at: /out, with: json }]";
  test.each([
    ["trim a text that is all white space", "[trim]", '" \\r\\n\\u00a0"', '{ value: "" }', "pass"],
    ["trim no byte-order mark", "[trim]", '"\\ufeffx"', "{ value: x }", "fail"],
    ["reach every string", "[trim]", '{ a: [" x"] }', '{ value: { a: ["x "] } }', "pass"],
    ["leave keys alone", "[lower-case]", "{ A: x }", "{ value: { a: x } }", "fail"],
    [
      "reach the strings under a pointer",
      "[{ at: /a, with: lower-case }]",
      "{ a: [X] }",
      "{ value: { a: [x] } }",
      "pass",
    ],
    ["apply in order", "[lower-case, json]", '"TRUE"', '{ value: "true" }', "pass"],
    ["apply in no other order", "[json, lower-case]", '"TRUE"', '{ value: "true" }', "fail"],
    ["take data in place of text", PARSED, `{ out: '["x"]' }`, "{ value: { out: [x] } }", "pass"],
    ["tell parsed text from a number", PARSED, `{ out: '"1"' }`, '{ value: { out: "1" } }', "fail"],
    [
      "reach a pattern's literals",
      "[lower-case]",
      "{ a: X, b: Y }",
      "{ matches: { a: X, b: { $anyOf: [Y] } } }",
      "pass",
    ],
    ["reach a literal under $not", "[lower-case]", "x", "{ matches: { $not: X } }", "fail"],
    ["reach literals under $firstItems", "[lower-case]", "[x, y]", "{ matches: { $firstItems: [X] } }", "pass"],
    ["leave a test alone", "[trim]", "' x'", "{ matches: { $contains: ' x' } }", "fail"],
    ["search lower case in any case", "[lower-case]", "X", "{ matches: { $regex: X, $contains: X } }", "pass"],
    ["find forbidden capitals", "[lower-case]", "ERROR", "{ matches: { $not: { $contains: ERROR } } }", "fail"],
    ["find them by $regex", "[lower-case]", "ERROR", "{ matches: { $not: { $regex: ^ERR } } }", "fail"],
    ["keep case elsewhere", "[{ at: /a, with: lower-case }]", "{ b: x }", "{ matches: { b: { $regex: X } } }", "fail"],
    ["come before a test", PARSED, `{ out: '["x"]' }`, "{ matches: { out: { $each: x, $length: 1 } } }", "pass"],
    ["make no test of parsed text", PARSED, '{ out: "1" }', `{ matches: { out: '{"$min":0}' } }`, "fail"],
    ["compare parsed text whole", PARSED, `{ out: '{"a":1}' }`, '{ matches: { out: "{}" } }', "fail"],
    ["keep an escaped member", "[trim]", '{ $ref: " x", b: 1 }', "{ matches: { $$ref: x } }", "pass"],
    ["leave a schema alone", "[lower-case]", "X", "{ schema: { const: X } }", "fail"],
    ["come before a schema", "[json]", '"[]"', "{ schema: { type: array } }", "pass"],
    ["leave bytes alone", "[lower-case]", "x", "{ valueBase64: WA== }", "fail"],
    ["leave text alone that is compared with bytes", "[lower-case]", "X", "{ anyOf: [{ valueBase64: WA== }] }", "pass"],
    ["fail a negation on what they cannot take", "[json]", "x", '{ matches: { $not: "1" } }', "fail"],
    ["give a module the whole value", "[./sort.js]", "[2, 1, 3]", "{ value: [3, 1, 2] }", "pass"],
    ["give a module a part", "[{ at: /*, with: ./sort.js }]", "[[2, 1], [3]]", "{ value: [[3], [1, 2]] }", "fail"],
    ["give a module a pattern without tests", "[./sort.js]", "[2, 1, 3]", "{ matches: [3, 1, 2] }", "pass"],
  ])("%s", async (_, list, answer, oracle, verdict) => {
    expect((await resultOf(`{ normalize: ${list} }`, answer, oracle)).verdict).toBe(verdict);
  });

  test("skip what is ignored, and let pointers lead into what they parse", async () => {
    const compare = "{ normalize: [json], ignore: [/log, /out/t], unordered: [/out/a] }";
    const suite = fileOf(`compare: ${compare}\ncases:
  - { id: a, input: { log: "!", out: '{"t":1,"a":[2,1]}' }, expect: { value: { out: '{"a":[1,2]}' } } }`);
    const { report, warnings } = await run({ suite, subject: echo });
    expect([report.counts.pass, warnings]).toEqual([1, []]);
  });

  test("warn of a pointer that leads nowhere", async () => {
    const suite = fileOf(
      "compare: { normalize: [{ at: /b, with: trim }] }\ncases: [{ id: a, input: { a: x }, expect: { any: true } }]",
    );
    expect((await run({ suite, subject: echo })).warnings.join()).toContain('"/b" in compare.normalize fits no part');
  });

  test("leave refusals alone", async () => {
    const refuse = () => {
      throw new RangeError("TOO BIG");
    };
    const yaml = `compare: { normalize: [lower-case, json] }\ncases:
  - { id: a, expect: { error: { message: TOO BIG } } }
  - { id: b, expect: { error: { message: too big } } }`;
    const { results } = await reportOf(yaml, {}, { name: "r", kinds: { k: refuse }, refuses: [RangeError] });
    expect(results.map(({ verdict }) => verdict)).toEqual(["pass", "fail"]);
  });

  test("do not let a case differ from one that they cannot take", async () => {
    const { results } = await reportOf(`compare: { normalize: [json] }\ncases:
  - { id: a, input: x, compare: { normalize: [] }, expect: { value: x } }
  - { id: b, input: "1", expect: { differsFrom: a } }`);
    expect(results).toMatchObject([
      { verdict: "pass" },
      { verdict: "fail", note: expect.stringContaining("other case's") },
    ]);
  });

  test("save a value as the subject spelt it, and keep both spellings out of the report", async () => {
    const sent = [];
    const handler = (input) => (sent.push(input) === 1 ? { token: "SeCrEtWoRd" } : `${input}!`);
    const yaml = `compare: { normalize: [lower-case] }\ncases:
  - id: a
    input: 1
    expect: { matches: { token: { $save: t } } }
    turns:
      - { input: "{{t}}", expect: { value: "{{t}}" } }`;
    const { results } = await reportOf(yaml, {}, { name: "s", kinds: { k: handler } });
    expect([sent, results[0].turn]).toEqual([[1, "SeCrEtWoRd"], 1]);
    expect(JSON.stringify(results)).not.toMatch(/secret/i);
  });

  test("work as filters, and in an import rule", async () => {
    const yaml = `import:
  - { files: d.json, each: "/{t}", id: a, input: "\${t.in | trim | lower-case}", expect: { value: "\${t.out}" }, compare: { normalize: [line-ends] } }`;
    const { results } = await reportOf(yaml, { "suite/d.json": [{ in: [" A\r\nB ", null], out: ["a\nb", null] }] });
    expect(results).toMatchObject([{ verdict: "pass", answer: { value: ["a\r\nb", null] } }]);
  });

  test("work in a suite module, and in check()", async () => {
    const module = `export default { name: "m", kind: "k", compare: { normalize: ["./sort.js"] },
      cases: () => [{ id: "a", expect: { value: [2, 1] } }] };`;
    const suite = await loadSuite(workspace({ "m/s.mjs": module, "m/sort.js": SORT }).path("m/s.mjs"));
    expect(await suite.check(suite.cases[0], () => [1, 2])).toMatchObject({ verdict: "pass" });
    await expect(suite.check(suite.cases[0], () => [3, 1])).rejects.toThrow(
      /raw +\[3,1\]\ncompared +after normalizing\nat +\/1/,
    );
    expect(suite.cases[0].expect.value).toEqual([2, 1]);
  });

  test("put a module's code, and what it imports, into the report", async () => {
    const suiteOf = async (list, inner) => {
      const files = { "suite/n.mjs": 'export { default } from "./inner.mjs";', "suite/inner.mjs": inner };
      return (
        await reportOf(`cases: [{ id: a, input: [1], compare: { normalize: ${list} }, expect: { value: [1] } }]`, files)
      ).suite;
    };
    const [a, b] = [await suiteOf("[./n.mjs]", SORT), await suiteOf("[./n.mjs]", "export default (value) => value;")];
    expect([a.digest === b.digest, a.code === b.code]).toEqual([true, false]);
    expect((await suiteOf("[trim]", SORT)).code).toBeUndefined();
  });

  test.each([
    ["[lowercase]", "x", /s.yaml:4:24 +unknown normalizer "lowercase"/],
    ["[./none.js]", "x", /s.yaml:4:24 +there is no module .*none.js/],
    ["[./empty.mjs]", "x", /exports no function by default/],
    ["[{ at: a, with: trim }]", "x", /must be a JSON Pointer/],
    [
      "[json]",
      '{ a: "[1," }',
      /s.yaml:7:\d+ +the normalizer json cannot take the expected value of case "a": .*column \d of the text/,
    ],
    ["[./sort.js]", "1", /cannot take the expected value of case "a": value.sort is not a function/],
    ["[./nothing.mjs]", "1", /JSON cannot hold undefined/],
    ["[./async.mjs]", "1", /JSON cannot hold a value of type Promise/],
  ])("%s on %s is refused at its line", async (list, value, message) => {
    const files = {
      "suite/sort.js": SORT,
      "suite/empty.mjs": "",
      "suite/nothing.mjs": "export default () => {};",
      "suite/async.mjs": "export default async (value) => value;",
    };
    for (const oracle of [
      `value: ${value}`,
      `anyOf: [{ matches: { $not: ${value} } }]`,
      `matches: { $allOf: [${value}] }`,
    ])
      await expect(
        loadSuite(fileOf(`compare: { normalize: ${list} }\ncases:\n  - id: a\n    expect: { ${oracle} }`, files)),
      ).rejects.toThrow(message);
  });
});

describe("a wrong answer", () => {
  test("is kept raw, and views compare it after normalizing", async () => {
    const result = await resultOf("{ normalize: [trim, lower-case] }", '" B "', "{ value: A }");
    expect(result).toMatchObject({
      answer: { value: " B " },
      normalized: { expect: { value: "a" }, answer: { value: "b" } },
    });
    expect(comparedIn(result)).toMatchObject({ expected: "a", got: "b" });
    expect(failureKey(result)).toBe('value "b"');
  });

  test("that a pattern judged keeps its failed part in both forms", async () => {
    const { failedParts } = await resultOf("{ normalize: [lower-case] }", "{ a: B, b: C }", "{ matches: { a: A } }");
    expect(failedParts).toEqual([{ pointer: "/a", expected: "a", actual: "b", raw: "B" }]);
  });

  test("that a normalizer cannot take is a mismatch that says why", async () => {
    expect(await resultOf("{ normalize: [json] }", "{ a: x }", '{ value: { a: "1" } }')).toMatchObject({
      reason: "mismatch",
      pointer: "/a",
      note: expect.stringMatching(/^The normalizer json cannot take the answer: .*line 1, column 1/),
    });
  });
});

describe("member order", () => {
  test.each([
    ["{ a: 1, x: 1, b: 1 }", "{ includes: { a: 1, b: 1 } }", "pass"],
    ["{ b: 1, x: 1, a: 1 }", "{ includes: { a: 1, b: 1 } }", "fail"],
    ["{ t: 1, a: 1 }", "{ value: { a: 1, t: 2 } }", "pass"],
    ["{ b: 1, a: 1 }", "{ matches: { a: 1, b: 1 } }", "pass"],
    ["{ set: [{ b: 1, a: 1 }] }", "{ value: { set: [{ a: 1, b: 1 }] } }", "fail"],
  ])("of %s under %s: %s", async (answer, oracle, verdict) => {
    expect((await resultOf("{ memberOrder: true, ignore: [/t], unordered: [/set] }", answer, oracle)).verdict).toBe(
      verdict,
    );
  });

  test("is part of the case's digest, of a pin and of the page's diff", async () => {
    const judged = (answer, value) => resultOf("{ memberOrder: true }", answer, `{ value: ${value} }`);
    const [right, wrong] = [
      await judged("{ a: 1, b: 1 }", "{ a: 1, b: 1 }"),
      await judged("{ a: 1, b: 1 }", "{ b: 1, a: 1 }"),
    ];
    expect(right.case).not.toBe(wrong.case);
    expect(comparedIn(wrong)).toMatchObject({ form: "json" });
    expect(failureKey({ ...wrong, answer: { value: parseJson('{"b":2,"a":1}') } })).toBe('value {"b":2,"a":1}');
  });
});

test.each([
  ["{ relativeTolerance: 1e-9 }", "6.020000000000001e23", "6.02e23", "pass"],
  ["{ relativeTolerance: 1e-9 }", "-4e-10", "1.6e-19", "fail"],
  ["{ relativeTolerance: 1e-9, tolerance: 1e-12 }", "1e-13", "0", "pass"],
  ["{ relativeTolerance: 0.1, numbers: double }", "1", "1e400", "fail"],
  ["{ relativeTolerance: 0.1, numbers: double }", "105", "100", "pass"],
  ['{ relativeTolerance: 0.1, unordered: [""] }', "[21, 9]", "[10, 20]", "pass"],
  ["{ signedZero: true }", "-0.0", "0", "fail"],
  ["{ signedZero: false }", "-0.0", "0", "pass"],
])("under %s, %s for %s: %s", async (compare, answer, value, verdict) => {
  expect((await resultOf(compare, answer, `{ value: ${value} }`)).verdict).toBe(verdict);
});

describe("exploring", () => {
  const subject = (expression) => `console.log(JSON.stringify({ invigil: 1, name: "s" }));
    require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, input } = JSON.parse(line);
      console.log(JSON.stringify({ id, value: ${expression} }));
    });`;

  test("record keeps an oracle that holds, and writes none that would stop the suite from loading", async () => {
    const text = `${HEAD}compare: { normalize: [json] }\ncases:
  - { id: a, input: "[ 1 ]", expect: { value: "[1]" } }
  - { id: b, input: "[" }\n`;
    const space = workspace({ "s.yaml": text, "s.cjs": subject("input") });
    const { output } = await space.invigil(["record", "s.yaml", "--update", "--", process.execPath, "s.cjs"]);
    expect(output).toContain("b  not recorded: the normalizer json cannot take the answer");
    expect(space.read("s.yaml")).toBe(text);
  });

  test.each([
    ["{ normalize: [lower-case] }", "a", "A", false],
    ["{ normalize: [lower-case] }", "a", "B", true],
    ["{ relativeTolerance: 0.1 }", "100", "122", false],
    ["{ relativeTolerance: 0.1 }", "100", "150", true],
    ["{ signedZero: true }", "0", "-0.0", true],
    ["{ memberOrder: true }", "{ a: 1, b: 1 }", "{ b: 1, a: 1 }", true],
  ])("audit under %s: do %s and %s contradict? %s", async (compare, a, b, contradicts) => {
    const cases = [a, b].map((value, at) => `  - { id: c${at}, input: 1, expect: { value: ${value} } }\n`);
    const space = workspace({ "s.yaml": `${HEAD}compare: ${compare}\ncases:\n${cases.join("")}` });
    expect((await space.invigil(["audit", "s.yaml"])).stdout).toMatch(
      contradicts ? /Contradictions: 1/ : /Contradictions: none/,
    );
  });

  test("compare finds only what normalizing leaves, and writes a suite that finds the module", async () => {
    const command = (file) => ({ command: [process.execPath, file] });
    const space = workspace({
      "s.yaml": `${HEAD}compare: { normalize: [./sort.mjs] }\ncases: [{ id: a, input: x, expect: { value: [1, 2] } }]`,
      "sort.mjs": SORT,
      "a.cjs": subject("[1, 2]"),
      "b.cjs": subject("[2, 1]"),
      "c.cjs": subject("[2, 3]"),
      "invigil.yaml": {
        format: "invigil/config@1",
        suites: ["s.yaml"],
        subjects: { a: command("a.cjs"), b: command("b.cjs"), c: command("c.cjs") },
      },
    });
    expect((await space.invigil(["compare", "--seed", "1", "--cases", "300", "--out", "found/f.json"])).status).toBe(1);
    expect(space.json("found/f.json").cases[0]).toMatchObject({
      description: "a, b: [1,2] | c: [2,3]",
      compare: { normalize: ["../sort.mjs"] },
    });
    expect((await space.invigil(["run", "found/f.json", "--", process.execPath, "b.cjs"])).status).toBe(0);
  });
});
