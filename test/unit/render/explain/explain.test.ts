import { expect, test } from "vitest";
import { explain } from "../../../../src/render/explain/explain.ts";
import { printRows } from "../../../../src/render/explain/row.ts";
import { rowsOf } from "../../../../src/render/view.ts";
import { nearest } from "../../../../src/text/nearest.ts";

const failing = (result) => ({ id: "a", case: "", verdict: "fail", reason: "mismatch", ...result });
const told = (result) => printRows(explain(failing(result))).join("\n");
const LONG = "lorem ipsum ".repeat(40);

test.each([
  ["a literal", `${LONG}WANTED ${LONG}`, `${LONG}GIVEN ${LONG}`],
  ["$equals", { $equals: `${LONG}WANTED` }, `${LONG}GIVEN`],
  ["a whole list", { $equals: [LONG, "WANTED"] }, [LONG, "GIVEN"]],
  ["many lines", `${"a\n".repeat(300)}WANTED\n`, `${"a\n".repeat(300)}GIVEN\n`],
])("shows where a long part differs from %s", (_, expected, actual) => {
  expect(told({ failedParts: [{ pointer: "/text", expected, actual }] })).toMatch(/WANTED.*GIVEN/s);
  const http = { requests: [], replies: [], failedParts: [{ pointer: "/0/body", expected, actual }] };
  expect(told({ http })).toMatch(/request 1, body.*WANTED.*GIVEN/s);
});

test("shows the place in a long text that holds what it must not", () => {
  const part = { pointer: "", expected: { $not: { $contains: "oops" } }, actual: `${LONG}oops here` };
  expect(told({ failedParts: [part] })).toContain("oops here");
});

test("shows every failed part, or counts those that it leaves out", () => {
  const failedParts = Array.from({ length: 8 }, (_, n) => ({
    pointer: `/p${n}`,
    expected: 1,
    ...(n === 7 && { moreParts: 4 }),
  }));
  expect(told({ failedParts })).toMatch(/\/p7.*… and 4 more parts/s);
  expect(printRows(rowsOf({}, failing({ failedParts }))).join("\n")).toMatch(/\/p4\n.*\n.*\n +… and 7 more parts/);
});

test.each([
  [{ custom: null }, { value: null }],
  [{ value: null }, { value: null }],
  [{ value: { a: [1] } }, { value: { a: [1] } }],
  [{ value: "" }, { value: "" }],
])("gives only a judge's message where %j looks like the answer", (oracle, answer) => {
  expect(told({ expect: oracle, answer, note: "Too late." })).toBe("note      Too late.");
});

test("a hint is never the opposite of what was written", () => {
  const hints = [
    ["ordered", "unordered"],
    ["orderd", "unordered"],
    ["excludes", "includes"],
    ["minDepth", "maxDepth"],
    ["unisolate", "isolate"],
  ];
  expect(hints.flatMap(([word, known]) => nearest(word, [known]) ?? [])).toEqual([]);
  expect(["unorderd", "nordered", "inordered"].map((word) => nearest(word, ["unordered"]))).toEqual(
    Array(3).fill("unordered"),
  );
});
