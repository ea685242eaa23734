import { expect, test } from "vitest";
import { ECHO, script, trial } from "../../support/subjects.ts";

/** Each row is a case's input, which the subject echoes, the rest of the case as YAML, and whether it passes. */
async function expectVerdicts(rows, settings = "") {
  const cases = rows.map(([input, rest], at) => `  - { id: c${at}, input: ${input}, ${rest} }`).join("\n");
  const run = await trial(`format: invigil/suite@1\nname: s\nkind: k\n${settings}\ncases:\n${cases}`, ECHO);
  expect(run.stderr).toBe("");
  expect(rows.map(([input, rest], at) => [input, rest, run.verdicts[`c${at}`]])).toEqual(
    rows.map(([input, rest, passes]) => [input, rest, passes ? "pass" : "mismatch"]),
  );
}

test("value, includes, any, anyOf and error", () =>
  expectVerdicts([
    ["{a: 1, b: 2}", "expect: {value: {b: 2, a: 1}}", true],
    ["{a: 1, b: 2}", "expect: {value: {a: 1}}", false],
    ["[1, 2]", "expect: {value: [2, 1]}", false],
    ["null", "expect: {value: null}", true],
    ["false", "expect: {value: null}", false],
    ["{}", "expect: {value: []}", false],
    ["{}", "expect: {value: {__proto__: {}}}", false],
    ["{a: {b: 1, c: 2}, d: 3}", "expect: {includes: {a: {b: 1}}}", true],
    ["{a: [{b: 1, c: 2}]}", "expect: {includes: {a: [{b: 1}]}}", false],
    ["{a: [1, 2]}", "expect: {includes: {a: [1]}}", false],
    ["{}", "expect: {includes: {a: null}}", false],
    ["1", "expect: {includes: {}}", false],
    ["1", "expect: {any: true}", true],
    ["1", "expect: {anyOf: [{error: true}, {anyOf: [{value: 1}]}]}", true],
    ["1", "expect: {anyOf: [{error: true}, {value: 2}]}", false],
    ["1", "expect: {error: true}", false],
  ]));

test("sameAs and differsFrom", () =>
  expectVerdicts([
    ["[1.0]", "expect: {sameAs: c1}", true],
    ["[1]", "expect: {differsFrom: c2}", true],
    ["[2]", "expect: {sameAs: c1}", false],
    ["[2.0]", "expect: {differsFrom: c2}", false],
    ["[2.0]", "compare: {numbers: typed}, expect: {differsFrom: c2}", true],
  ]));

test("compare options, with a case's overriding the suite's key by key", () =>
  expectVerdicts(
    [
      ["{at: 1, n: 1.0}", "expect: {value: {n: 1}}", true],
      ["{at: 1, n: 1.0}", "compare: {numbers: typed}, expect: {value: {n: 1}}", false],
      ["{at: 1, n: 1}", "compare: {numbers: typed}, expect: {value: {n: 1}}", true],
      ["{at: 1, n: 1}", "compare: {ignore: []}, expect: {value: {n: 1}}", false],
      ["1.50", "compare: {numbers: text}, expect: {value: 1.5}", false],
      ["0.10000000000000001", "compare: {numbers: double}, expect: {value: 0.1}", true],
      ["0.10000000000000001", "expect: {value: 0.1}", false],
      ["0.4", "compare: {tolerance: 0.10}, expect: {value: 0.3}", true],
      ["0.4000000000000000001", "compare: {tolerance: 0.1}, expect: {value: 0.3}", false],
      ["{a: [[2, 1], [4, 3]]}", "compare: {unordered: [/a/*]}, expect: {value: {a: [[1, 2], [3, 4]]}}", true],
      ["{a: [[4, 3], [2, 1]]}", "compare: {unordered: [/a/*]}, expect: {value: {a: [[1, 2], [3, 4]]}}", false],
      ["[1, 1, 2]", 'compare: {unordered: [""]}, expect: {value: [1, 2, 2]}', false],
      ["[{id: 9, n: 1}]", "compare: {ignore: [/*/id]}, expect: {value: [{n: 1}]}", true],
    ],
    "compare: { ignore: [/at] }",
  ));

test("schema, with numbers exact and no member special", () =>
  expectVerdicts([
    ["{a: [1]}", "expect: {schema: {required: [a], properties: {a: {items: {type: integer}}}}}", true],
    ["{a: [1.5]}", "expect: {schema: {required: [a], properties: {a: {items: {type: integer}}}}}", false],
    ["9007199254740992", "expect: {schema: {const: 9007199254740993}}", false],
    [
      "[9007199254740993]",
      "expect: {schema: {items: {$ref: '#/$defs/n'}, $defs: {n: {maximum: 9007199254740992}}}}",
      false,
    ],
    [
      "[9007199254740992]",
      "expect: {schema: {items: {$ref: '#/$defs/n'}, $defs: {n: {maximum: 9007199254740992}}}}",
      true,
    ],
    ["[9007199254740992, 9007199254740993]", "expect: {schema: {uniqueItems: true}}", true],
    ["[1, 1.0]", "expect: {schema: {uniqueItems: true}}", false],
    ["1.0000000000000000001", "expect: {schema: {type: integer}}", false],
    ["1e400", "expect: {schema: {type: integer, exclusiveMinimum: 1e399}}", true],
    ["0.3", "expect: {schema: {multipleOf: 0.1}}", true],
    ["{a/b: 2}", "expect: {schema: {additionalProperties: {enum: [2]}, propertyNames: {const: a/b}}}", true],
    ["{}", "expect: {schema: {required: [toString]}}", false],
    ["{__proto__: 1}", "expect: {schema: {properties: {__proto__: {type: string}}}}", false],
    [
      "{__proto__: a}",
      "expect: {schema: {properties: {__proto__: {type: string}}, additionalProperties: false}}",
      true,
    ],
    ["[1]", "expect: {schema: {$schema: 'http://json-schema.org/draft-07/schema#', items: [{type: string}]}}", false],
    ["1", "expect: {schema: false}", false],
  ]));

test("a refusal must have the name that the oracle gives", async () => {
  const cases = ["Empty", "Other"].map((id) => ({ id, expect: { error: id } }));
  const run = await trial(
    [...cases, { id: "value", expect: { value: null } }],
    script('return say({ error: { name: "Empty" } })'),
  );
  expect(run.verdicts).toEqual({ Empty: "pass", Other: "mismatch", value: "mismatch" });
});

test("a request has the kind, the input and the time, and nothing of the oracle or the id", async () => {
  const cases = [
    {
      id: "invalid/secret",
      kind: "own",
      tags: ["secret"],
      input: 1,
      now: "2025-01-01T00:00:00Z",
      expect: { value: "secret" },
    },
    {
      id: "talk",
      turns: [
        { inputBase64: "/w==", expect: { value: "secret" } },
        { input: null, expect: { value: "secret" } },
      ],
    },
  ];
  const run = await trial(cases, script('fs.appendFileSync("wire", line + "\\n"); return say({ value: 0 })'));
  expect(run.read("wire").trim().split("\n")).toEqual([
    '{"id":1,"kind":"own","input":1,"now":"2025-01-01T00:00:00Z"}',
    '{"id":2,"kind":"echo","conversation":2}',
    '{"id":3,"kind":"echo","inputBase64":"/w==","conversation":2}',
    '{"id":4,"kind":"echo","input":null,"conversation":2,"last":true}',
  ]);
});

test("a case that needs a feature which the subject doesn't list is not sent", async () => {
  const cases = [
    { id: "a", input: 1, requires: ["x"], expect: { value: 1 } },
    { id: "b", input: "die", requires: ["x", "y"], expect: { any: true } },
    { id: "c", input: "die", expect: { sameAs: "b" } },
    { id: "d", input: "die", disabled: "Under discussion." },
  ];
  const run = await trial(cases, script('if (r.input === "die") process.exit(7)', { greeting: { features: ["x"] } }));
  expect([run.status, run.verdicts]).toEqual([0, { a: "pass", b: "unclaimed", c: "unclaimed", d: "disabled" }]);
  expect(run.stdout).toContain("1 pass, 2 unclaimed, 1 disabled");
  expect((await trial(cases)).verdicts).toEqual({ a: "pass", b: "pass", c: "pass", d: "disabled" });
});
