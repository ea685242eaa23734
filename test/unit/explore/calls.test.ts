import { describe, expect, test } from "vitest";
import { hasWellFormedTags } from "../../../src/explore/calls/tags.ts";
import { inputValidator } from "../../../src/explore/input-filter.ts";
import { idFor } from "../../../src/explore/inputs.ts";
import { Shrinker } from "../../../src/explore/shrink/shrinker.ts";
import { take, variationStream } from "../../../src/explore/vary/stream.ts";
import { parseJson } from "../../../src/json/index.ts";

const recorded = (input, more = {}) => ({ id: idFor({ id: "", kind: "k", input }), kind: "k", input, ...more });

async function testFor(cases, settings = {}) {
  const isValid = await inputValidator({ cases, capturedCalls: true, ...settings } as never, cases);
  return (input) => isValid({ id: "a", kind: "k", input });
}

const BASKET = { $Basket: { size: 1 }, after: [{ "Basket.add": { n: 5 } }] };

// The values that the tests passed, those that may be made up, and those that may not.
test.each([
  ["texts", ["a"], ["", "😀"], [null, 1, ["a"]]],
  ["integers", [1, 2], [-7, parseJson("9007199254740993")], [1.5, parseJson("2.0"), parseJson("-0"), "1"]],
  ["numbers", [1.5], [2, 1e-7], [true]],
  ["several types", [null, "a"], [null, "b"], [0]],
  ["lists", [["a"], []], [["b", "c"]], [[1], [["a"]], "a"]],
  ["pairs", [[1, "a"]], [[2, ""]], [["a", 1], [1], [1, "a", 1]]],
  ["options", [{ loose: true }, {}], [{ loose: false }, {}], [{ other: true }, { loose: 1 }]],
  ["records", [1, 2].map((x) => ({ x, y: 1 })), [{ x: 0, y: 0 }], [{ x: 0 }, { x: 0, y: 0, z: 0 }]],
  ["maps", [{ a: 1 }, { b: 2 }], [{}, { constructor: 3 }], [{ a: "1" }]],
  ["sets", [{ "invigil.set": [1] }], [{ "invigil.set": [] }], [[1], { "invigil.set": ["a"] }, { a: [1] }]],
  [
    "tagged maps",
    [{ "invigil.map": [[1, 2]] }],
    [{ "invigil.map": [] }],
    [{ "invigil.map": [[1]] }, { "invigil.map": [["a", 2]] }],
  ],
  [
    "objects of the library",
    [BASKET],
    [{ $Basket: { size: 0 } }, { ...BASKET, after: [...BASKET.after, ...BASKET.after] }],
    [
      { $Basket: {} },
      { $Other: { size: 1 } },
      { ...BASKET, after: [{}] },
      { ...BASKET, after: [{ "Basket.add": {} }] },
    ],
  ],
])("an argument keeps to %s", async (_, seen, good, bad) => {
  const fits = await testFor(seen.map((value) => recorded({ value })));
  expect([...seen, ...good].filter((value) => !fits({ value }))).toEqual([]);
  expect(bad.filter((value) => fits({ value }))).toEqual([]);
});

test("an argument that a call omitted may be omitted, and no other is added", async () => {
  const fits = await testFor([recorded({ a: 1, b: 1 }), recorded({ a: 2 })]);
  expect([{ a: 0 }, { b: 0 }, { a: 0, c: 0 }].map(fits)).toEqual([true, false, false]);
});

test("a call that was refused teaches no type", async () => {
  const fits = await testFor([recorded({ a: 1 }), recorded({ a: null }, { expect: { error: true } })]);
  expect(fits({ a: null })).toBe(false);
});

test("a suite that does not say that it holds captured calls keeps no types, whatever its ids and inputs", async () => {
  const cases = [recorded({ a: 1 }), recorded({ a: { "invigil.set": [] } })];
  const fits = await testFor(cases, { capturedCalls: undefined });
  expect([{ a: null, b: 1 }, { a: { "invigil.set": 1 } }].map(fits)).toEqual([true, true]);
});

test("a schema takes the place of the types, and tags stay well-formed", async () => {
  const fits = await testFor([recorded({ a: 1 })], { inputSchemas: { k: true } });
  expect([{ a: null }, { a: { "invigil.date": "soon" } }].map(fits)).toEqual([true, false]);
});

test.each([
  ["bytes", "AAE=", "AAE"],
  ["date", "2020-02-29", "2021-02-29"],
  ["date", "2020-01-31T23:59:59.000001+05:30", "2020-01-31T24:00:00"],
  ["date", "0001-01-01", "0000-01-01"],
  ["duration", -1.5, "1"],
  ["duration", 86400, 1e14],
  ["number", "-Infinity", "-NaN"],
  ["bigint", "-12", "1.0"],
  ["undefined", null, 0],
  ["object", { "invigil.set": 1 }, { a: { "invigil.set": 1 } }],
])("invigil.%s takes %j and not %j", (name, ...payloads) => {
  expect(payloads.map((payload) => hasWellFormedTags([{ [`invigil.${name}`]: payload }]))).toEqual([true, false]);
});

describe("a call with tags", async () => {
  const cases = [recorded({ day: { "invigil.date": "2020-01-31" }, data: { "invigil.bytes": "AAECAw==" }, n: 500 })];
  const suite = { cases, capturedCalls: true } as never;
  const isValid = await inputValidator(suite, cases);

  test("is varied inside them", () => {
    const inputs = take(variationStream(suite, cases, "1", isValid), 200).map(({ input }) => Object(input));
    const days = new Set(inputs.map(({ day }) => day["invigil.date"]));
    expect([inputs.length, days.size > 10]).toEqual([200, true]);
    expect([...days].filter((day) => Number.isNaN(Date.parse(day)))).toEqual([]);
  });

  test("is shrunk to one that has them", () => {
    const shrinker = new Shrinker(cases[0], isValid);
    while (shrinker.nextBatch().length > 0) shrinker.keepFirst(() => true);
    const day = { "invigil.date": expect.stringMatching(/^\d{4}-\d\d-\d\d$/) };
    expect(shrinker.best.input).toEqual({ day, data: { "invigil.bytes": "" }, n: 0 });
  });
});
