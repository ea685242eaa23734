import { expect, test } from "vitest";
import { describeOutcome, describeWork, holeLines, scoreRows } from "../../../../src/render/mutation/summary.ts";

const [a, b] = [{ name: "a.js" }, { name: "b.js" }];
const some = (count, source, status, hole = undefined) =>
  Array.from({ length: count }, () => ({ mutant: { source, start: { line: 4 } }, score: { status }, hole }));
const mutation = (...results) => ({
  results: results.flat(),
  suite: "s",
  seed: "1",
  possible: 300,
  cases: 5,
  failing: 0,
  searched: 40,
  unsearched: 0,
});

test("a score is the killed share of the valid mutants, and is 100% only if every one is killed", () => {
  const results = [some(299, a, "killed"), some(1, a, "survived"), some(1, b, "survived", {}), some(9, b, "invalid")];
  expect(scoreRows(mutation(...results)).slice(1)).toEqual([
    ["a.js", "99%", "299", "0", "1", "0"],
    ["b.js", "0%", "0", "1", "0", "9"],
    ["all", "99%", "299", "1", "1", "9"],
  ]);
});

test("a hole says what a fault is, without the detail, which may hold the copy's path", () => {
  const fault = { type: "breakdown", reason: "fault", detail: "TypeError in /copy/a.js" };
  const hole = { testCase: { kind: "k", input: 1 }, original: [{ type: "value", value: 1 }], mutant: [fault], turn: 0 };
  expect(holeLines(hole).at(-1)).toEqual(["mutant", "(fault: an unexpected error, or a result that is not JSON)"]);
});

test("a file with no valid mutant has no score", () => {
  const rows = scoreRows(mutation(some(2, a, "invalid"), some(2, b, "not-covered")));
  expect(rows.slice(1, 3).map(([, score]) => score)).toEqual(["-", "0%"]);
});

test("a survivor with no input is not distinguished, and is not taken for killed", () => {
  const unsure = mutation(some(1, a, "killed"), some(1, a, "survived"));
  expect(describeWork(unsure)).toEqual([
    "Tried 2 of 300 mutants on 5 cases of s, with --seed 1.",
    "1 survivor not distinguished: up to 40 inputs showed no difference, but another may.",
  ]);
  expect(describeOutcome(unsure)).toBe("No hole was found.");
});

test("claims nothing of mutants that were not tried", () => {
  expect(describeOutcome(mutation(some(300, a, "killed")))).toBe("The suite killed every valid mutant.");
  const partly = "The suite killed every valid mutant that was tried.";
  expect(describeOutcome(mutation(some(3, a, "killed")))).toBe(partly);
});

test("a file that no case runs counts as not killed", () => {
  const half = mutation(some(150, a, "killed"), some(150, b, "not-covered"));
  expect(scoreRows(half).at(-1)).toEqual(["all", "50%", "150", "0", "0", "150", "0"]);
  expect(describeWork(half)).toContain("No case runs the code of 150 mutants: b.js:4");
  expect(describeOutcome(half)).toBe("No hole was found.");
});
