import { describe, expect, test } from "vitest";
import { revisionOf } from "../../../../src/gaps/update/revision.ts";

const IDS = ["a/1", "a/2", "a/3", "b", "star*", "caf\u00e9"];
const UNEXPLAINED = "Not yet explained.";

const mine = (id, ...cases) => ({ id, reason: "Mine.", cases });
/** A gap as an update writes it. */
const written = (id, cases, fails = undefined) => ({ id, reason: UNEXPLAINED, cases, fails });

/** `narrowed` is by the id of a gap, and then by glob. */
function revise(gaps, { stale = [], merelyWrong = [], failures = [] }) {
  const { narrowed, added } = revisionOf(gaps, {
    ids: new Map(IDS.map((id) => [id, {}])),
    stale: new Set(stale),
    passing: new Set(stale),
    excused: merelyWrong.map((id) => ({ id, reason: "mismatch" })),
    failures: failures.map(([id, reason, skip]) => ({ id, reason, skip })),
  });
  const byId = Array.from(narrowed, ([{ id }, globs]) => [id, Object.fromEntries(globs)]);
  return { narrowed: Object.fromEntries(byId), added };
}

test("gaps that still hold stay as they are written, even for cases that were not run", () => {
  expect(revise([mine("g", "a/*", "b")], { merelyWrong: ["a/1"] })).toEqual({ narrowed: {}, added: [] });
});

describe("narrowing", () => {
  test.each([
    ["drops a stale id", ["a/1", "b"], ["b"], { b: [] }],
    ["spells out the rest of a glob with a stale case", ["a/*"], ["a/2"], { "a/*": ["a/1", "a/3"] }],
    ["drops a glob whose cases are all stale", ["a/*", "b"], ["a/1", "a/2", "a/3"], { "a/*": [] }],
    ["drops what matches no case", ["gone", "gone/**", "b"], [], { gone: [], "gone/**": [] }],
    ["escapes the ids that it spells out", ["*"], ["b", "caf\u00e9"], { "*": ["star\\*"] }],
  ])("%s", (_, cases, stale, globs) => {
    expect(revise([mine("g", ...cases)], { stale })).toEqual({ narrowed: { g: globs }, added: [] });
  });

  test("takes a stale case out of every gap that covers it", () => {
    expect(revise([mine("g", "b"), mine("h", "b", "a/1")], { stale: ["b"] }).narrowed).toEqual({
      g: { b: [] },
      h: { b: [] },
    });
  });
});

describe("new failures", () => {
  test("are grouped by how they fail, and a skip goes to the gap that it cites", () => {
    const failures = [
      ["a/1", "mismatch"],
      ["a/2", "crash"],
      ["a/3", "timeout"],
      ["b", "skip", "todo"],
      ["star*", "mismatch"],
    ];
    expect(revise([], { failures }).added).toEqual([
      written("unexplained", ["a/1", "star\\*"]),
      written("unexplained-crash", ["a/2"], ["crash"]),
      written("unexplained-timeout", ["a/3"], ["timeout"]),
      written("todo", ["b"]),
    ]);
  });

  test.each([
    ["join the gap of an earlier update", [written("unexplained", ["a/1"])], "unexplained"],
    ["do not inherit the user's reason", [mine("unexplained", "a/1"), mine("unexplained-2", "a/2")], "unexplained-3"],
    ["do not inherit an excuse for crashes", [written("unexplained", ["a/1"], ["crash"])], "unexplained-2"],
  ])("%s", (_, gaps, id) => {
    expect(revise(gaps, { failures: [["b", "mismatch"]] }).added).toEqual([written(id, ["b"])]);
  });
});

describe("a crash that has become a wrong answer", () => {
  const crashes = written("unexplained-crash", ["a/1", "b"], ["crash"]);

  test("moves out of the gap that an update wrote for crashes", () => {
    expect(revise([crashes], { merelyWrong: ["b"] })).toEqual({
      narrowed: { "unexplained-crash": { b: [] } },
      added: [written("unexplained", ["b"])],
    });
  });

  test("is not added again where the user's gap covers it too", () => {
    expect(revise([crashes, mine("g", "b")], { merelyWrong: ["b"] })).toEqual({
      narrowed: { "unexplained-crash": { b: [] } },
      added: [],
    });
  });

  test("stays in a gap that the user has explained", () => {
    expect(revise([{ ...crashes, reason: "Mine." }], { merelyWrong: ["b"] })).toEqual({ narrowed: {}, added: [] });
  });
});

describe("an id in another letter case or Unicode form", () => {
  const gaps = [mine("g", "Cafe\u0301")];

  test("is corrected in its gap when the case answers wrongly", () => {
    expect(revise(gaps, { failures: [["caf\u00e9", "mismatch"]] })).toEqual({
      narrowed: { g: { "Cafe\u0301": ["caf\u00e9"] } },
      added: [],
    });
  });

  test("is dropped when the case crashes, which that gap would not excuse", () => {
    expect(revise(gaps, { failures: [["caf\u00e9", "crash"]] })).toEqual({
      narrowed: { g: { "Cafe\u0301": [] } },
      added: [written("unexplained-crash", ["caf\u00e9"], ["crash"])],
    });
  });
});
