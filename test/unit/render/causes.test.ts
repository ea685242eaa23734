import { expect, test } from "vitest";
import { pickExamples, pickVaried } from "../../../src/render/causes.ts";

const results = (...ids) => ids.map((id) => ({ id, verdict: id.endsWith("stale") ? "stale" : "fail" }));
const idsOf = (list) => list.map(({ id }) => id);

test("picks a failure of each group before a second of any, and before a stale case", () => {
  const all = results("a/1", "a/2", "b/stale", "c/1", "d/1", "e/1");
  expect(idsOf(pickVaried(all, 3))).toEqual(["a/1", "c/1", "d/1"]);
  expect(idsOf(pickVaried(all, 5))).toEqual(["a/1", "b/stale", "c/1", "d/1", "e/1"]);
});

test("shows no cause's example a second time", () => {
  const picked = pickExamples(results("a/1", "a/2", "b/1"), [{ example: 0 }], 3);
  expect(idsOf(picked)).toEqual(["a/1", "a/2", "b/1"]);
});
