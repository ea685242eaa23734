import { expect, test } from "vitest";
import { floatRepr, pythonDifference } from "../../../../src/presets/flowspec2/python-json.ts";

test("spells a float with an exponent below 1e-4 and from 1e16", () => {
  expect([1, -0, 0.0001, 0.00001, 1e15, 1e16, 1.5e300, 5e-324].map(floatRepr).join(" ")).toBe(
    "1.0 -0.0 0.0001 1e-05 1000000000000000.0 1e+16 1.5e+300 5e-324",
  );
});

test("names the first place where two values differ", () => {
  expect(pythonDifference({ a: [1, { b: 2 }] }, { a: [true, { b: 2, c: null }] })).toEqual(["a", 1, "c"]);
});
