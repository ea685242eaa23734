import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonNumber } from "../../../src/json/value.ts";
import { caseFormat } from "../../../src/suite/case-format.ts";
import { isPlainCase } from "../../../src/suite/format.ts";

test("the quick check accepts no case that the format would refuse", () => {
  const scalar = fc.constantFrom("a", "a", "a", "", true, false, null, 1, new JsonNumber("1.0"));
  const anything = fc.oneof(scalar, fc.array(scalar, { maxLength: 2 }));
  const oracle = fc.dictionary(fc.constantFrom("value", "error", "any", "valeu"), anything, { maxKeys: 2 });
  const rest = fc.dictionary(fc.constantFrom("id", "kind", "tags", "input", "expect", "now", "slip"), anything, {
    maxKeys: 2,
  });
  let accepted = 0;
  fc.assert(
    fc.property(fc.record({ id: fc.constant("a"), expect: oracle }, { requiredKeys: [] }), rest, (base, more) => {
      const entry = { ...base, ...more };
      accepted += Number(isPlainCase(entry));
      return !isPlainCase(entry) || caseFormat.safeParse(entry).success;
    }),
    { seed: 1, numRuns: 10_000 },
  );
  expect(accepted).toBeGreaterThan(500);
});
