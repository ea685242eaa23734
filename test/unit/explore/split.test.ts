import { expect, test } from "vitest";
import { Differences } from "../../../src/commands/compare/differences.ts";
import { Symptoms } from "../../../src/commands/compare/symptoms.ts";
import { disagrees, majorityOf, splitOf } from "../../../src/explore/split.ts";
import { broke, bytes, refusal, skip, value } from "../../support/answers.ts";

/** Each subject has one answer, a list of them, or none if it was not asked. */
const split = (all, { compare = undefined, ...agreement } = {}) =>
  splitOf(
    { id: "a", kind: "k", compare },
    all.map((answers) => answers && [answers].flat()),
    { errorNames: false, judgedAlike: () => false, ...agreement },
  );
const groupsOf = ({ groups }) => groups.map(({ subjects }) => subjects.join("")).join(" ");

const [ONE, TWO, THREE] = [1, 2, 3].map(value);

test.each([
  // The answers, the groups of subjects, whether they disagree, and the majority.
  ["equal values", [value({ a: 1, b: 2 }), value({ b: 2, a: 1 })], "01", false, "01"],
  ["two values", [ONE, TWO], "0 1", true, undefined],
  ["an odd one out", [ONE, TWO, TWO], "12 0", true, "12"],
  ["half, which is not a majority", [ONE, ONE, TWO, THREE], "01 2 3", true, undefined],
  ["bytes", [bytes("/w=="), bytes("/g=="), bytes("/w==")], "02 1", true, "02"],
  ["refusals of two names", [refusal("A"), refusal("B"), ONE], "01 2", true, "01"],
  ["a crash and a refusal", [broke("crash"), refusal("A")], "0 1", true, undefined],
  ["mostly breakdowns", [ONE, broke("crash"), broke("timeout")], "12 0", true, undefined],
  ["only breakdowns", [broke("crash"), broke("fault")], "01", false, undefined],
  [
    "a crash where the other replies, and crashes later",
    [[ONE, broke("crash")], broke("crash")],
    "0 1",
    true,
    undefined,
  ],
  ["two values before a fault of both", [ONE, TWO].map((first) => [first, broke("fault")]), "0 1", true, undefined],
  ["some that took no part", [skip("g"), ONE, undefined, broke("not-run"), [ONE, skip("g")]], "1", false, "1"],
  [
    "another reply before a skip",
    [
      [ONE, ONE],
      [TWO, skip("g")],
    ],
    "0 1",
    true,
    undefined,
  ],
  ["two replies before a skip of both", [ONE, TWO].map((first) => [first, skip("g")]), "0 1", true, undefined],
  ["none that took part", [skip("g"), undefined], "", false, undefined],
])("subjects with %s", (_, answers, ...expected) => {
  const found = split(answers);
  expect([groupsOf(found), disagrees(found), majorityOf(found)?.subjects.join("")]).toEqual(expected);
});

test("the names of refusals count on request", () => {
  expect(groupsOf(split([refusal("A"), refusal("B"), refusal("A")], { errorNames: true }))).toBe("02 1");
});

test("values are compared under the case's options", () => {
  expect(groupsOf(split([ONE, TWO, value(9)], { compare: { tolerance: 1 } }))).toBe("01 2");
});

test("the suite's judge can join answers that differ", () => {
  const judgedAlike = (_, [a], [b]) => a.value % 2 === b.value % 2;
  expect(groupsOf(split([ONE, TWO, THREE], { judgedAlike }))).toBe("02 1");
});

test("the turn is the first at which any group differs from the largest", () => {
  const most = [ONE, ONE, ONE];
  expect(split([most, most, most.with(2, TWO), most.with(1, TWO)]).turn).toBe(1);
  expect(split([[ONE], [ONE, ONE]]).turn).toBe(1);
  expect(split([most, most]).turn).toBe(0);
});

/** The differences between two subjects, who also gave the `sample`. */
function differencesOf(all, { sample = [], compare = undefined, judgedAlike = () => false } = {}) {
  const testCase = { id: "a", kind: "k", compare };
  const differences = new Differences(new Symptoms(), { errorNames: false, judgedAlike });
  const found = split(all, { compare, judgedAlike });
  for (const each of [found, ...sample.map((one) => split([value(one)]))]) differences.learn(testCase, each);
  return differences.of(testCase, found).map(({ at, sides }) => `${at}: ${sides.map(({ gives }) => gives).join(", ")}`);
}

const MAPS = Array.from({ length: 20 }, (_, at) => ({ [`name${at}`]: 1 }));

test.each([
  [
    "members",
    { a: 1, b: true },
    { a: "1", b: false, c: 0 },
    {},
    ["/a: number, text", "/b: true, false", "/c: nothing, number"],
  ],
  ["the entries of a map", { a: 1, b: 1 }, { a: 2, b: 2 }, { sample: MAPS }, ["/*: number, number"]],
  ["the items of a list", [1, 1], [2, 2], { sample: [[]] }, ["/*: number, number"]],
  ["the items of a tuple", [1, 1], [2, 2], {}, ["/0: number, number", "/1: number, number"]],
  ["a list's order", [1, "a"], ["a", 1], {}, [": list, list"]],
  ["a list's length", [1, 2, 3], [2, 3], {}, [": longer list, shorter list"]],
  ["lines", "a\nb\n", "ax\nc\n", {}, ["/line 1: shorter text, longer text", "/line 2: text, text"]],
  ["what is compared", { a: 1 }, { a: 2, b: 1 }, { compare: { ignore: ["/b"] } }, ["/a: number, number"]],
  [
    "what the judge minds",
    { a: 1, b: 1 },
    { a: 2, b: 2 },
    { judgedAlike: (_, [x], [y]) => x.value.a === y.value.a },
    ["/a: number, number"],
  ],
])("two values differ in %s", (_, a, b, options, expected) => {
  expect(differencesOf([value(a), value(b)], options)).toEqual(expected);
});

test("a breakdown that every subject has at the same turn is no difference", () => {
  const after = (last) =>
    differencesOf([
      [ONE, broke("fault")],
      [TWO, last],
    ]);
  expect([broke("fault"), ONE].map(after)).toEqual([[": number, number"], [": number, number", ": fault, value"]]);
});
