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

const rejected = (inputs) => inputs.map((input) => wrong(input, { range: input }, true, false));
const OTHERS = ["1.2+a", "3.4+b"].map((input) => wrong(input, input, "x.y", "x,y"));

test("two bugs that give the same wrong verdict are told apart by their inputs", () => {
  const results = [...rejected(["1.0.*", "2.*", "3.1.*", ">1.0", ">2.0.1", "7.0"]), ...OTHERS];
  expect(summary(results).filter(([title]) => title.includes("false"))).toEqual([
    ['wrong value: false in place of true, for an input with "*"', 3, "2.*"],
    ['wrong value: false in place of true, for an input with ">"', 2, ">1.0"],
    ["wrong value: false in place of true", 1, "7.0"],
  ]);
});

test.each([
  ["one trait fits them all", ["1.*", "2.*", ">1.*", ">2.*", "<1.*", "<2.*"]],
  ["no few traits do", [..."!#$%&*"].flatMap((mark) => [`1${mark}`, `2${mark}`])],
])("wrong verdicts stay together if %s", (_, inputs) => {
  const [[title, count]] = summary([...rejected(inputs), ...OTHERS]);
  expect([title, count]).toEqual(["wrong value: false in place of true", inputs.length]);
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
