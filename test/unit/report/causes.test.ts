import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { findCauses } from "../../../src/report/causes/causes.ts";
import { maskMessage } from "../../../src/report/causes/message.ts";

test.each([
  // A message, the texts of the input, and what is left.
  ["ZeroDivisionError: division by zero", [], "ZeroDivisionError: division by zero"],
  ["index 12 is past -3.5e2, at 0x1f", [], "index … is past …, at …"],
  [`can't read 'a b' or "it's", nor \`c\` or “d”`, [], "can't read … or …, nor … or …"],
  ["must be str, but {'a': [1, 2]}", [], "must be str, but …"],
  ["must be str, but {'a': {'b': 'cut…", [], "must be str, but …"],
  [`must be str, but {'a': {'b': 1}, 'c': '${"long ".repeat(100)}'}`, [], "must be str, but …"],
  ["1.2345678e-05 is less than 1.2345678e10", [], "… is less than …"],
  ["no row da4b9237-bacc-cdf1-9c07-60cab7aec4a8 at b6589fc, nor -12345678.5", [], "no row … at …, nor …"],
  ["Base64Error: [Errno 2] no item7", [], "Base64Error: [Errno …] no item…"],
  ["Invalid comparator: >=x", ["1 || >=x"], "Invalid comparator: …"],
  ["Invalid comparator: ", [""], "Invalid comparator: …"],
  ["glorp is a bad name", ["glorp", "a"], "… is a bad name"],
  ["module 'port' has no attribute 'min_version'", [], "module … has no attribute 'min_version'"],
  ["\nthe first line\nthe second", [], "the first line"],
])("masks %j", (message, texts, masked) => {
  expect(maskMessage(message, texts, "ranges.minVersion")).toBe(masked);
});

const failure = (id, more) => ({ id, case: "0", verdict: "fail", reason: "mismatch", ...more });
const wrong = (id, input, value, got, more) =>
  failure(id, { input, expect: { value }, answer: { value: got }, ...more });
const summary = (...args) => findCauses(...args).map(({ title, cases, exampleId }) => [title, cases.length, exampleId]);

test("faults and refusals group across kinds, the largest first, each with its smallest case", () => {
  const refusal = (input) => ({
    input,
    expect: { value: 1 },
    answer: { error: { name: "Bad", message: `no: ${input}` } },
  });
  const results = [
    failure("a/1", refusal("xyz")),
    failure("b/1", refusal("q")),
    ...[100, 7, 20].map((input, at) =>
      failure(`${"abc"[at]}/2`, { reason: "fault", input, fault: `Oops at ${input}` }),
    ),
  ];
  expect(summary(results)).toEqual([
    ["fault: Oops at …", 3, "b/2"],
    ["refusal: Bad: no: …", 2, "b/1"],
  ]);
});

test("wrong values group by kind and by how they differ", () => {
  const results = [
    wrong("1", "^1", "<2.0-0", "<2.0"),
    wrong("2", "^31", "<32.0-0", "<32.0"),
    wrong("3", "x", "*", null),
    wrong("4", "^1", "<2.0-0", "<2.0"),
    wrong("5", 1, { sizes: [1, 2] }, { sizes: [1, 3] }, { pointer: "/sizes/1" }),
    wrong("6", 2, { sizes: [5] }, { sizes: [9] }, { pointer: "/sizes/0" }),
  ];
  expect(summary(results, (id) => ({ id, kind: id < "4" ? "range" : "other" }))).toEqual([
    ['range: wrong value: the text lacks "-"', 2, "1"],
    ['other: wrong value: in "sizes", too great a number', 2, "5"],
    ["range: wrong value: null in place of string", 1, "3"],
    ['other: wrong value: the text lacks "-"', 1, "4"],
  ]);
});

const rejected = (inputs) => inputs.map((input) => wrong(JSON.stringify(input), input, true, false));
const passing = (inputs, value = true, kind = "k") =>
  inputs.map((input) => ({ id: `${kind} ${value} ${JSON.stringify(input)}`, kind, input, expect: { value } }));
function triggersOf(failing, passed) {
  const caseOf = (id) => passed.find((each) => each.id === id) ?? { id, kind: "k" };
  const all = [...failing, ...passed.map(({ id }) => ({ id, case: "0", verdict: "pass" }))];
  return findCauses(failing, caseOf, all).map(({ title, cases }) => [title.split(" an input with ")[1], cases.length]);
}
const TWO_BUGS = ["a://b@c", "a://d@c", "a://e@f", "a://g@f", "a://[1]", "a://[2]", "a://[3]", "a://b~", "a://c~"];

test("two bugs that give the same wrong verdict are told apart by what passing inputs lack", () => {
  expect(triggersOf(rejected(TWO_BUGS), passing(["a://b"]))).toEqual([
    ['"@"', 4],
    ['"["', 3],
    [undefined, 2],
  ]);
});

test("only passing cases of the same kind and verdict show that a trait is harmless", () => {
  const others = [...passing(["@"], false), ...passing(["@"], true, "other")];
  expect(triggersOf(rejected(TWO_BUGS), [...passing(["a://[b]"]), ...others])).toEqual([
    [undefined, 5],
    ['"@"', 4],
  ]);
});

test("an option can be a trigger", () => {
  const inputs = [1, 2, 3].flatMap((n) => [{ n }, { n, loose: true }]);
  expect(triggersOf(rejected(inputs), passing([{ n: 4 }]))).toContainEqual(['the member "loose"', 3]);
});

test.each([
  ["one trait fits them all", ["1*", "2*", "3*", ">1*", ">2*", ">3*"], ["1"]],
  ["only pairs share a trait", [..."!#$%&*"].flatMap((mark) => [`1${mark}`, `2${mark}`]), ["1"]],
  ["nothing like them passes", TWO_BUGS, []],
])("wrong verdicts stay together if %s", (_, inputs, passed) => {
  expect(triggersOf(rejected(inputs), passing(passed))).toEqual([[undefined, inputs.length]]);
});

test("triggers do not make the wrong members of an answer one cause", () => {
  const inputs = [..."!#$%&"].flatMap((mark) => [1, 2, 3].map((n) => n + mark));
  const failing = ["left", "right"].flatMap((name) =>
    inputs.map((input) => wrong(name + input, input, { [name]: true }, { [name]: false }, { pointer: `/${name}` })),
  );
  expect(triggersOf(failing, passing(["1"], {})).map(([, count]) => count)).toEqual(Array(10).fill(3));
});

test("wrong hashes make a few causes, and not one each", () => {
  const hash = (text) => createHash("sha1").update(text).digest("hex");
  const results = Array.from({ length: 500 }, (_, at) => wrong(`c${at}`, at, hash(`${at}`), hash(`${at}!`)));
  expect(findCauses(results).length).toBeLessThan(20);
});

test("faults that all differ make no more than so many causes, and each is in one", () => {
  const results = Array.from({ length: 5100 }, (_, at) => failure(`c${at}`, { reason: "fault", fault: `no x${at}x` }));
  const causes = summary(results);
  expect([causes.length, causes[0]]).toEqual([5001, ["other failures, too varied to group", 100, "c5000"]]);
});

test("every sort of failure has a cause", () => {
  const results = [
    { id: "stale", case: "0", verdict: "stale", gap: "g" },
    failure("crash", { reason: "crash" }),
    failure("skip", { reason: "skip", answer: { skip: "later" } }),
    failure("lenient", { expect: { error: true }, answer: { value: 1 } }),
    failure("name", { expect: { error: "Wanted" }, answer: { error: { name: "Given" } } }),
    failure("pattern", { failedParts: [{ pointer: "/items/3/id" }] }),
    failure("requests", { http: { requests: [], replies: [], failedParts: [{ pointer: "", length: 0 }] } }),
    failure("judge", { expect: { custom: null }, answer: { value: 1 }, note: "Off by 3." }),
  ];
  expect(findCauses(results).map(({ title }) => title)).toEqual([
    'stale: the gap "g"',
    "crash",
    'skip: "later"',
    "a value in place of a refusal",
    "refusal: Given in place of Wanted",
    "wrong answer: at /items/*/id",
    "wrong requests: the length of the whole",
    "wrong value: Off by ….",
  ]);
});
