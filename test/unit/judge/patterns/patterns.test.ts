import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseJson } from "../../../../src/json/parse.ts";
import { printPointer } from "../../../../src/json/pointer.ts";
import { NO_REDACTION } from "../../../../src/judge/evidence/redaction.ts";
import { findFailures } from "../../../../src/judge/failures.ts";
import { judgeCase } from "../../../../src/judge/judge.ts";
import { patternFailures } from "../../../../src/judge/patterns/match.ts";
import { literal } from "../../../../src/judge/patterns/syntax.ts";
import { escapeBraces, fill } from "../../../../src/judge/patterns/variables.ts";
import { checkPatterns } from "../../../../src/suite/check-patterns.ts";
import { value } from "../../../support/answers.ts";

const matches = (pattern, subject, options = {}) => patternFailures(pattern, subject, options).length === 0;
const known = (values) => ({ variables: new Map(Object.entries(values)) });

test.each([
  // A pattern, values that match it, and values that don't.
  [{ a: 1 }, [{ a: 1 }, { a: 1, b: 2 }], [{ a: 2 }, { a: "1" }, {}, [], null]],
  [{}, [{}, { a: 1 }], [[], null, 1]],
  [[{ a: 1 }], [[{ a: 1, b: 2 }]], [[], [{ a: 1 }, { a: 1 }], { 0: { a: 1 } }]],
  [{ a: null }, [{ a: null }], [{}, { a: false }]],
  [{ $equals: { $min: 1 } }, [{ $min: 1 }], [1, { $min: 1, b: 2 }]],
  [{ $type: "object" }, [{}], [[], null, parseJson("1.0")]],
  [{ $type: null }, [null], ["null"]],
  [{ $regex: "^a\\-.$" }, ["a-😀"], ["a-", "ba-c", ["a-b"]]],
  [{ $regex: "1" }, ["212"], [1]],
  [{ $min: 1, $max: 2 }, [1, 2, 1.5], [0.9, "1", null, parseJson("2.00000000000000000001")]],
  [{ $length: 1 }, ["😀", [[]]], ["", [1, 2], { a: 1 }, 1]],
  [{ $each: { $min: 1 } }, [[1, 2]], [[], [1, 0], {}, "1"]],
  [{ $each: 1, $length: { $max: 1 } }, [[], [1]], [[2], [1, 1], ""]],
  [
    { $firstItems: [1, {}] },
    [
      [1, {}],
      [1, { a: 1 }, 3],
    ],
    [[], [1], [{}, 1], [0, 1, {}], { 0: 1, 1: {} }, "1"],
  ],
  [{ $firstItems: [{ $absent: true }] }, [], [[], [1]]],
  [{ $allOf: [{ a: 1 }, { $not: { b: 2 } }] }, [{ a: 1 }], [{ a: 1, b: 2 }, { a: 2 }, null]],
  [{ a: { $allOf: [{ $not: 1 }] } }, [{ a: 2 }], [{ a: 1 }, {}]],
  [{ $allOf: [{ $firstItems: [{ $save: "x" }] }, { $each: { $min: 1 } }] }, [[1, 2]], [[], [1, 0]]],
  [{ $contains: "b" }, ["abc", ["a", "b"]], ["ac", ["abc"], [], { b: 1 }]],
  [{ $contains: 404 }, ["HTTP 404", [404]], [404, "40"]],
  [{ a: { $absent: true } }, [{}], [{ a: null }, 1, []]],
  [{ constructor: { $absent: true } }, [{}], [{ constructor: 1 }]],
  [{ a: { $not: 1 } }, [{ a: 2 }], [{ a: 1 }, {}]],
  [{ a: { $not: { $absent: true } } }, [{ a: null }], [{}]],
  [{ a: { $anyOf: [{ $absent: true }, 1] } }, [{}, { a: 1 }], [{ a: 2 }]],
  [{ a: { $anyOf: [{ $not: 1 }] } }, [{ a: 2 }], [{}]],
  [{ a: { $save: "x" } }, [{ a: null }], [{}]],
  [{ $not: { $contains: "b" } }, ["ac", [], ["c"]], ["abc", { a: "b" }, 5, null, true, { base64: "/w==" }]],
  [{ $not: { $contains: { $regex: "b" } } }, [["a"], []], ["a", ["a", 1], [["b"]]]],
  [{ $not: { $regex: "4" } }, ["5"], [4, 5, ["5"], {}]],
  [{ $not: { $not: { $regex: "4" } } }, ["4"], [4, "5"]],
  [{ $not: { $min: 1 } }, [0], [1, "0", null]],
  [{ $not: { $max: 1 } }, [2], [1, "2", [2]]],
  [{ $not: { $length: 0 } }, ["a", [1]], ["", {}, 1, null]],
  [{ $not: { $length: { $regex: "1" } } }, [], ["a", "ab"]],
  [{ $not: { $each: 1 } }, [[2], [1, 2]], [[], [1], {}, "2"]],
  [{ $not: { $each: { $min: 1 } } }, [["a", 0]], [["a", 1]]],
  [{ $not: { $firstItems: [1] } }, [[], [2]], [[1], "2", {}]],
  [{ $not: { a: { $contains: "b" } } }, [{}, { a: "c" }], [{ a: 1 }, [{ a: "b" }], '{"a":"b"}']],
  [{ $not: [{ $min: 1 }] }, [[], [0], ["a", "b"]], [["a"], 0]],
  [{ $not: { $anyOf: [{ $contains: "b" }, 1] } }, ["a"], [1, 2]],
  [{ $not: { $allOf: [{ $contains: "b" }, { $min: 1 }] } }, ["a", 0], ["b", 1, null]],
  [{ $not: { $type: "string", $contains: "b" } }, ["a", 5, {}], ["b"]],
  [{ $anyOf: [null, { $not: { $contains: "b" } }] }, [null, "a"], ["b", 1]],
  [{ $not: { $equals: { a: 1 } } }, [5, [], { a: 2 }], [{ a: 1 }]],
  [{ $$ref: "#" }, [{ $ref: "#" }], [{ $$ref: "#" }]],
  ["{{x}}", ["{{x}}"], [1]],
])("%j matches only what it should", (pattern, good, bad) => {
  expect(good.filter((each) => !matches(pattern, each))).toEqual([]);
  expect(bad.filter((each) => matches(pattern, each))).toEqual([]);
});

test("compare loosens literals, and no other test", () => {
  const compare = { tolerance: 1, ignore: ["/id"], unordered: ["/tags"] };
  const holds = (pattern) => matches(pattern, { n: 2, id: 7, tags: ["b", "a"] }, { compare });
  const loosened = [{ n: 1 }, { n: { $equals: 3 } }, { id: "other" }, { tags: [{ $type: "string" }, "b"] }];
  const strict = [{ n: { $min: 3 } }, { tags: { $length: 1 } }, { id: { $type: "string" } }, { tags: ["a", "a"] }];
  expect([loosened.map(holds), strict.map(holds)]).toEqual([Array(4).fill(true), Array(4).fill(false)]);
});

test("$firstItems and $allOf save, and name the very part that fails", () => {
  const pattern = { $allOf: [{ $firstItems: [{ id: { $save: "x" } }, {}] }, { $each: { id: "{{x}}" } }] };
  const failuresOf = (...ids) =>
    patternFailures(
      pattern,
      ids.map((id) => ({ id })),
      known({}),
    );
  expect(() => checkPatterns({ id: "c", expect: { matches: pattern } })).not.toThrow();
  expect(failuresOf(7, 7, 7)).toEqual([]);
  expect(failuresOf(7, 7, 8)).toEqual([{ path: [2, "id"], expected: "{{x}}", actual: 8 }]);
  expect(failuresOf(7)).toEqual([{ path: [], expected: { $length: { $min: 2 } }, length: 1 }]);
});

test("a saved value is data, whatever it looks like", () => {
  const options = known({ p: { $type: "number" }, dot: "a.c", n: 5 });
  expect(matches("{{p}}", 1, options)).toBe(false);
  expect(matches("{{p}}", { $type: "number" }, options)).toBe(true);
  expect(["a.c", "abc"].map((text) => matches({ $regex: "^{{dot}}$" }, text, options))).toEqual([true, false]);
  expect([5, "5"].map((each) => matches("{{n}}", each, options))).toEqual([true, false]);
  expect(matches({ "{{n}}": { $absent: true } }, { 5: 1 }, options)).toBe(false);
  expect(fill(["{{n}}", "/{{n}}", "{{{{n}}"], options.variables)).toEqual([5, "/5", "{{n}}"]);
});

describe("for any value", () => {
  const braces = fc.string({ unit: fc.constantFrom("{", "}", "x", "$", "\\", ".", "-", "]") });
  const json = fc
    .oneof(fc.jsonValue(), braces, fc.dictionary(braces, braces))
    .map((each) => parseJson(JSON.stringify(each)));
  const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 12, numRuns: 300 });

  test("its literal matches it and nothing else, and $not is the opposite", () =>
    holds(json, json, (a, b) => {
      expect(matches(literal(a), a)).toBe(true);
      expect(matches(literal([a]), [a, b])).toBe(false);
      expect(matches({ $not: literal(a) }, b)).toBe(!matches(literal(a), b));
    }));

  test("escaping keeps it from being searched", () =>
    holds(json, (a) => void expect(fill(escapeBraces(a), known({ x: 1 }).variables)).toEqual(a)));

  test("a name means the value that was saved", () =>
    holds(json, json, (a, b) => {
      expect(matches([{ $save: "x" }, "{{x}}"], [a, b], known({}))).toBe(matches(literal(a), b));
    }));

  test("text in $regex is found only as it is", () =>
    holds(braces, braces, (a, b) => matches({ $regex: "^{{x}}$" }, b, known({ x: a })) === (a === b)));
});

describe("a mistake is refused at its place", () => {
  const save = { matches: { $save: "a" } };
  test.each([
    [{ expect: { matches: { a: { $regexp: "x" } } } }, "/expect/matches/a/$regexp", "unknown test"],
    [{ expect: { matches: { $type: "object", a: 1 } } }, "/expect/matches/a", "mixes tests"],
    [{ expect: { matches: { $type: "integer" } } }, "/expect/matches/$type", "must be one of"],
    [{ folder: true, expect: { matches: { $regex: "[{{folder}}-z]" } } }, "/expect/matches/$regex", "character class"],
    [{ folder: true, expect: { matches: { $regex: "\\{{folder}}" } } }, "/expect/matches/$regex", "after a backslash"],
    [{ expect: { matches: { $regex: "\\Aa" } } }, "/expect/matches/$regex", "regular expression"],
    [{ expect: { matches: { $min: "1" } } }, "/expect/matches/$min", "a number"],
    [{ expect: { matches: { $absent: false } } }, "/expect/matches/$absent", "must be true"],
    [{ expect: { matches: { $anyOf: [] } } }, "/expect/matches/$anyOf", "one pattern or more"],
    [{ expect: { error: { nme: "A" } } }, "/expect/error/nme", "unknown member"],
    [{ expect: { matches: { $each: { $save: "a" } } } }, "/expect/matches/$each/$save", "under $each"],
    [{ expect: { matches: { $not: [{ $save: "a" }] } } }, "/expect/matches/$not/0/$save", "under $not"],
    [{ expect: { anyOf: [{ allOf: [save] }] } }, "/expect/anyOf/0/allOf/0/matches/$save", "under anyOf"],
    [{ expect: save, turns: [{ expect: save }] }, "/turns/0/expect/matches/$save", "already has a value"],
    [{ input: ["{{a}}"], expect: save }, "/input/0", "unknown name {{a}}"],
    [{ expect: { matches: ["{{a}}", { $save: "a" }] } }, "/expect/matches/0", "unknown name {{a}}"],
    [{ expect: save, turns: [{ expect: { value: "{{ a }}" } }] }, "/turns/0/expect/value", "unknown name"],
    [{ http: { replies: [{ body: "{{a}}" }] }, expect: save }, "/http/replies/0/body", "unknown name"],
    [{ http: { requests: [{ header: {} }] } }, "/http/requests/0/header", "unknown member"],
    [{ http: { requests: { $not: { $contains: { url: "/" } } } } }, "/http/requests/$not/$contains/url", "unknown"],
    [{ http: { requests: { $firstItems: [{ url: "/" }] } } }, "/http/requests/$firstItems/0/url", "unknown member"],
    [{ http: { requests: { $allOf: [{ method: "GET" }] } } }, "/http/requests/$allOf/0", "can never match"],
    [{ expect: { matches: { $allOf: [] } } }, "/expect/matches/$allOf", "one pattern or more"],
    [
      { expect: { matches: { $not: { $allOf: [{ $save: "a" }] } } } },
      "/expect/matches/$not/$allOf/0/$save",
      "under $not",
    ],
    [{ http: { requests: { method: "GET" } } }, "/http/requests", "can never match"],
    [{ http: { requests: ["/a"] } }, "/http/requests/0", 'has "/a" in a pattern, which can never match a map'],
  ])("%j", (parts, pointer, message) => {
    const check = () => checkPatterns({ id: "c", ...parts, place: (path) => ({ file: printPointer(path) }) });
    expect(check).toThrow(`${pointer}  case "c"`);
    expect(check).toThrow(message);
  });

  test("a number in place of a list is told of $length", () => {
    const check = () => checkPatterns({ id: "c", http: { requests: 3 }, place: () => ({ file: "f" }) });
    expect(check).toThrow(expect.objectContaining({ hint: "To count the items, write { $length: 3 }." }));
  });
});

describe("a result", () => {
  const resultOf = (testCase, answers, judge = undefined) => {
    const rules = { covering: () => [], judge, redaction: NO_REDACTION };
    return judgeCase(testCase, { answers, answerOf: () => undefined }, rules).outcome;
  };

  test("keeps only the parts that failed, and nothing of a pass", () => {
    const testCase = { expect: { matches: { a: 1, b: { $min: 2 }, c: [], d: 4 } } };
    expect(resultOf(testCase, [value({ a: 1, b: 2, c: [], d: 4, key: "k" })])).toEqual({ verdict: "pass" });
    const { answer, failedParts } = resultOf(testCase, [value({ a: 1, b: 0, c: ["k"], key: "k" })]);
    expect(answer).toBeUndefined();
    expect(failedParts).toEqual([
      { pointer: "/b", expected: { $min: 2 }, actual: 0 },
      { pointer: "/c", expected: { $length: 0 }, length: 1 },
      { pointer: "/d", expected: 4 },
    ]);
  });

  test("shows a saved value's name", () => {
    const testCase = {
      expect: { matches: { $save: "id" } },
      turns: [{ input: "{{id}}", expect: { value: { id: "{{id}}", ok: true } } }],
    };
    expect(resultOf(testCase, [value("f81d4"), value({ id: "f81d4", ok: true })]).verdict).toBe("pass");
    const result = resultOf(testCase, [value("f81d4"), value({ id: "f81d4", ok: "no f81d4" })]);
    expect(result).toMatchObject({ input: "{{id}}", answer: { value: { id: "{{id}}", ok: "no {{id}}" } } });
  });

  test("of a refusal is judged on its data, and never by matches", () => {
    const refusal = { type: "refusal", name: "Http", data: { status: 500 } };
    const verdictOf = (expect) => resultOf({ expect }, [refusal]).verdict;
    expect(verdictOf({ allOf: [{ error: "Http" }, { error: { data: { status: { $min: 500 } } } }] })).toBe("pass");
    expect(verdictOf({ allOf: [{ error: "Http" }, { error: { data: { status: 404 } } }] })).toBe("fail");
    expect(verdictOf({ error: { message: { $not: "x" } } })).toBe("fail");
    expect(verdictOf({ matches: { $not: 1 } })).toBe("fail");
  });

  test("of a failed save is a failure, whatever a judge says", () => {
    const testCase = { expect: { matches: { id: { $save: "id" } } }, turns: [{ expect: { any: true } }] };
    expect(resultOf(testCase, [value({})], () => true)).toMatchObject({ verdict: "fail", turn: 0, notReached: 1 });
  });
});

test.each([
  // A regular expression, the saved value, texts that match it, and texts that don't.
  ["^{{x}}?$", "ab", ["", "ab"], ["a"]],
  ["^{{x}}{2}$", "ab", ["abab"], ["abb"]],
  ["^{{x}}+a", "", ["a"], ["b"]],
  ["^\\{{{x}}\\}$", "a", ["{a}"], ["a"]],
  ["^\\[{{x}}\\][{}]\\\\{{x}}{{{{$", "a", ["[a]}\\a{{"], ["a"]],
])("a saved value is one group in /%s/", ($regex, x, right, wrong) => {
  expect([...right, ...wrong].filter((text) => matches({ $regex }, text, known({ x })))).toEqual(right);
});

test("where all is text, $contains takes a boolean for its spelling", () => {
  expect(matches({ $not: { $contains: true } }, "debug=true", { shape: { text: true } })).toBe(false);
});

test("under $not, a list in any order fails where a pairing cannot be ruled out", () => {
  const holds = (items) => matches({ $not: [{ $regex: "a" }, { n: 1 }] }, items, { compare: { unordered: [""] } });
  const lists = [
    [{ n: 1 }, "b"],
    [{ n: 2 }, "b"],
    [{ n: 1 }, 5],
    [{ n: 1 }, "a"],
    [{ n: 2 }, { n: 3 }],
  ];
  expect(lists.map(holds)).toEqual([false, false, false, false, true]);
  expect(matches({ $not: [{ $regex: "a" }, 1] }, [1, "b"], { compare: { unordered: [""] } })).toBe(true);
});

test("$not says which test could not apply, and what to write", () => {
  const [{ message }] = patternFailures({ $not: { a: { $regex: "x" } } }, { a: 5 });
  expect(message).toMatch(/\$regex cannot decide on a value of type number.*\$type/);
});

describe("in bytes", () => {
  const base64 = Buffer.concat([Buffer.from("né hunter2 caf"), Buffer.of(0xe9)]).toString("base64");
  const verdictOf = (pattern, answer) =>
    findFailures({ expect: { matches: pattern } }, { answers: [answer] }).length === 0;

  test.each([
    // A test, whether it holds, and whether its $not does.
    [{ $contains: "hunter2" }, true, false],
    [{ $contains: "né" }, true, false],
    [{ $regex: "^né \\w+2 caf.$" }, true, false],
    [{ $contains: "other" }, false, true],
    [{ $contains: base64.slice(0, 8) }, false, true],
    [{ $contains: "\ufffd" }, false, true],
    [{ $contains: "café" }, false, false],
    [{ $regex: "café" }, false, false],
    [{ $length: 3 }, false, false],
    [{ password: { $absent: true } }, false, false],
  ])("%j", (pattern, ...expected) => {
    const output = { type: "value", value: { stdout: { base64 } }, shape: { bytes: true } };
    const both = [pattern, { $not: pattern }];
    expect(both.map((stdout) => verdictOf({ stdout }, output))).toEqual(expected);
    expect(both.map((whole) => verdictOf(whole, { type: "bytes", base64 }))).toEqual(expected);
  });

  test("a whole answer is no object, and a subject's own object is no bytes", () => {
    const patterns = [{}, { base64 }, { $type: "object" }, { $not: "x" }];
    expect(patterns.filter((pattern) => verdictOf(pattern, { type: "bytes", base64 }))).toEqual([]);
    expect(verdictOf({ $contains: "hunter2" }, value({ base64 }))).toBe(false);
  });
});

test("the last failure that is kept counts the rest", () => {
  const failures = patternFailures({ $each: 0 }, Array(50).fill(1));
  expect(failures.map(({ moreParts }) => moreParts)).toEqual([...Array(19).fill(undefined), 30]);
});
