import fc from "fast-check";
import { expect, test } from "vitest";
import {
  boxAround,
  type CompareOptions,
  canPair,
  comparisonAt,
  isArray,
  isObject,
  type Json,
  jsonEqual,
  numberFrom,
  type Path,
  typeOf,
} from "../../../src/json/index.ts";
import { patternFailures } from "../../../src/judge/patterns/match.ts";

/** The definition: every pair may be tried, and each left side may push others on to another partner. */
function plainPairing(size: number, fits: (left: number, right: number) => boolean): boolean {
  const all = [...new Array(size).keys()];
  const partners = new Map<number, number>();
  const place = (left: number, seen: Set<number>): boolean =>
    all.some((right) => {
      if (seen.has(right) || !fits(left, right)) return false;
      seen.add(right);
      if (partners.has(right) && !place(partners.get(right) as number, seen)) return false;
      partners.set(right, left);
      return true;
    });
  return all.every((left) => place(left, new Set()));
}

/** Equality, or with `isPattern` the matching of a pattern that has no test but `$type`. */
function plainEqual(a, b, options: CompareOptions, isPattern = false, path: Path = []): boolean {
  const { isUnordered, difference } = comparisonAt(path, options);
  const same = (x: Json, y: Json, step: string | number): boolean =>
    plainEqual(x, y, options, isPattern, [...path, step]);
  if (!isPattern && difference(null, undefined) === undefined) return true;
  if (isArray(a)) {
    if (!isArray(b) || a.length !== b.length) return false;
    if (isUnordered) return plainPairing(a.length, (left, right) => same(a[left], b[right], left));
    return a.every((item, at) => same(item, b[at], at));
  }
  if (!isObject(a)) return a === undefined ? b === undefined : difference(a, b) === undefined;
  if (a.$type) return b !== undefined && typeOf(b) === a.$type;
  return isObject(b) && Object.keys(isPattern ? a : { ...a, ...b }).every((name) => same(a[name], b[name], name));
}

const NUMBERS =
  "0 -0 0.0 1 1.0 1.1 2 3 -1 -2 0.1 0.3 0.4 1e400 1.5e400 -1e400 1e-400 9007199254740993 9007199254740992";
const number = fc.constantFrom(...NUMBERS.split(" ").map(numberFrom));
const small = fc.oneof({ arbitrary: fc.integer({ min: -1, max: 3 }), weight: 3 }, { arbitrary: number, weight: 1 });
const word = fc.constantFrom<Json>("a", "b", null);
const ITEMS: fc.Arbitrary<Json>[] = [
  number,
  fc.oneof(small, word),
  fc.tuple(small, small),
  fc.record({ x: small, y: fc.oneof(small, word) }, { requiredKeys: ["x"] }),
  fc.record({ x: word, y: fc.array(fc.oneof(small, fc.tuple(small, word)), { maxLength: 3 }) }),
];
const compare: fc.Arbitrary<CompareOptions> = fc.record(
  {
    unordered: fc.constantFrom([""], [""], ["/**"], ["", "/*/y"], ["", "/1"], ["", "/0/y"]),
    ignore: fc.constantFrom(["/*/x"], ["/*/0"], ["/1"], ["/0/y"], ["/**/1"], ["/*/y/0"]),
    numbers: fc.constantFrom("value", "typed", "text", "double"),
    tolerance: fc.constantFrom(0, 0.1, 1, 2, numberFrom("1e400")),
    relativeTolerance: fc.constantFrom(0.1, 0.5, 1, 3),
    signedZero: fc.boolean(),
  },
  { requiredKeys: ["unordered"] },
);

const reversed = (value: Json): Json => {
  if (isArray(value)) return value.map(reversed).reverse();
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([name, part]) => [name, reversed(part)]))
    : value;
};

/** A list, and a shuffled one in which some items are other ones. */
const listsOf = (item: fc.Arbitrary<Json>): fc.Arbitrary<Json[][]> =>
  fc
    .array(fc.tuple(item, item, fc.nat(7), fc.nat(99)), { maxLength: 6 })
    .map((rows) => [
      rows.map(([first]) => first),
      rows.toSorted((a, b) => a[3] - b[3]).map(([first, other, how]) => [other, other, reversed(first)][how] ?? first),
    ]);
const lists = fc.constantFrom(...ITEMS).chain(listsOf);

/** Checks that two verdicts agree, and that the samples give both verdicts often. */
function agree<Sample>(samples: fc.Arbitrary<Sample>, verdicts: (sample: Sample) => [boolean, boolean]): void {
  const numRuns = 1000;
  let passes = 0;
  const property = fc.property(samples, (sample) => {
    const [ours, plain] = verdicts(sample);
    passes += Number(plain);
    return ours === plain;
  });
  fc.assert(property, { seed: 1, numRuns });
  expect(Math.min(passes, numRuns - passes)).toBeGreaterThan(numRuns / 10);
}

test("unordered values are equal exactly when some pairing of their items is", () => {
  agree(fc.tuple(lists, compare), ([[a, b], options]) => [jsonEqual(a, b, options), plainEqual(a, b, options)]);
});

test("unordered patterns match exactly when some pairing of their items does", () => {
  const loosened = (part: Json, at: number): Json => {
    if (typeof part === "string" || typeof part === "number") return at % 3 === 0 ? { $type: typeof part } : part;
    if (isArray(part)) return part.map((item, inner) => loosened(item, at + inner));
    return isObject(part) ? { x: loosened(part.x, at), ...(at % 2 && "y" in part && { y: part.y }) } : part;
  };
  agree(fc.tuple(lists, compare), ([[a, b], options]) => {
    const patterns = a.map(loosened);
    return [patternFailures(patterns, b, { compare: options }).length === 0, plainEqual(patterns, b, options, true)];
  });
});

test("crowded points are paired exactly when some pairing fits", () => {
  const point = fc.tuple(fc.nat(5), fc.nat(5));
  const wants = fc.tuple(point, fc.integer({ min: 1, max: 3 }), fc.array(point, { minLength: 3, maxLength: 3 }));
  agree(fc.array(wants, { minLength: 4, maxLength: 14 }), (rows) => {
    const points = rows.flatMap(([, count, some]) => some.slice(0, count));
    const wanted = rows.map(([centre, count], at) => ({
      count,
      box: boxAround(centre, { tolerance: 2 }),
      fits: (item: number) => (at + item) % 7 > 0 && centre.every((x, axis) => Math.abs(x - points[item][axis]) <= 2),
    }));
    const each = wanted.flatMap((one) => new Array(one.count).fill(one));
    return [canPair(wanted, points), plainPairing(points.length, (left, right) => each[left].fits(right))];
  });
});

test("a misfit deep in nested lists is not tried again at each level", () => {
  const nested = (leaf: Json): Json => new Array(60).fill(0).reduce((inner) => [inner, "a"], leaf);
  expect(patternFailures(nested({ $type: "number" }), nested("b"), { compare: { unordered: ["/**"] } })).toHaveLength(
    1,
  );
});
