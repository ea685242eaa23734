import fc from "fast-check";
import { expect, test } from "vitest";
import { compatible } from "../../../../src/commands/audit/compatible.ts";
import { findConflicts } from "../../../../src/commands/audit/conflicts.ts";
import { claimsOf, Rivals } from "../../../../src/commands/audit/rivals.ts";
import { numberFrom } from "../../../../src/json/index.ts";
import type { Oracle } from "../../../../src/judge/oracle.ts";
import type { Suite } from "../../../../src/suite/suite.ts";

const leaf = fc.constantFrom(1, 1, 2, numberFrom("1.0"), "an object", null, [1, 2], [2, 1], {});
const objectOf = (member) => fc.dictionary(fc.constantFrom("a", "b", "", "oracle"), member, { maxKeys: 2 });
const value = fc.oneof(leaf, objectOf(leaf), objectOf(objectOf(leaf)), objectOf(fc.oneof(leaf, objectOf(leaf))));
const simple: fc.Arbitrary<Oracle | undefined> = fc.oneof(
  { arbitrary: fc.record({ includes: value }), weight: 4 },
  { arbitrary: fc.record({ value }), weight: 1 },
  {
    arbitrary: fc.constantFrom(
      ...[{ error: "A" }, { error: "B" }, { error: true }, { error: { name: "A" } }, { valueBase64: "AA==" }],
      ...[{ matches: { a: 1 } }, { custom: 1 }, { sameAs: "x" }, { any: true }, { allOf: [{ value: 1 }] }, undefined],
    ),
    weight: 2,
  },
);
const oracle = fc.oneof(
  simple,
  simple,
  simple,
  fc.record({ anyOf: fc.tuple(fc.record({ value }), fc.record({ value })) }),
);
const compare = fc.constantFrom(
  undefined,
  { numbers: "text" },
  { tolerance: 1 },
  { unordered: ["/**"] },
  { ignore: ["/a"] },
);

test("the first rival that is incompatible is the first of all cases that is", () => {
  fc.assert(
    fc.property(fc.array(fc.record({ oracle, compare }), { maxLength: 8 }), (all) => {
      const rivals = new Rivals();
      const found = all.map((later, at) => {
        const first = rivals.first(claimsOf(later.oracle), (earlier) => !compatible(all[earlier], later));
        rivals.add(at, claimsOf(later.oracle));
        return first ?? -1;
      });
      expect(found).toEqual(all.map((later, at) => all.slice(0, at).findIndex((each) => !compatible(each, later))));
    }),
    { seed: 1, numRuns: 800 },
  );
});

test("cases that relate the same two inputs keep their own findings", () => {
  const cases = [
    { id: "one", input: "a", expect: { value: 1 } },
    { id: "two", input: "b", expect: { value: 2 } },
    { id: "same", input: "b", expect: { sameAs: "one" } },
    { id: "differs", input: "b", expect: { differsFrom: "one" } },
    { id: "close", input: "b", expect: { sameAs: "one" }, compare: { tolerance: 1 } },
    { id: "again", input: "b", expect: { sameAs: "one" } },
  ].map((each) => ({ ...each, kind: "k" }));
  const suite = { byId: new Map(cases.map((each) => [each.id, each])) } as unknown as Suite;
  expect(findConflicts(suite, cases).map(({ cases: [{ id }] }) => id)).toEqual(["same", "again"]);
});
