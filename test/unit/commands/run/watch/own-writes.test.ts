import { expect, test } from "vitest";
import { OwnWrites } from "../../../../../src/commands/run/watch/own-writes.ts";

/** Whether each of several runs in a row is started again by a change to the file. */
function restarts(writes, phase, runs) {
  return Array.from({ length: runs }, () => {
    writes.startRun();
    return writes.isEdit("file", phase, false);
  });
}

test("a file that every build or every run rewrites soon stops starting runs, and is named once", () => {
  expect(restarts(new OwnWrites(), "building", 3)).toEqual([true, false, false]);
  const writes = new OwnWrites();
  expect(restarts(writes, "running", 5)).toEqual([true, true, true, false, false]);
  expect([writes.takeNew(), writes.takeNew()]).toEqual([["file"], []]);
});

test("a file that a run creates starts none, until it changes between runs", () => {
  const writes = new OwnWrites();
  expect(writes.isEdit("file", "running", true)).toBe(false);
  expect(restarts(writes, "running", 1)).toEqual([false]);
  expect(writes.isEdit("file", "idle", false)).toBe(true);
  expect(restarts(writes, "running", 1)).toEqual([true]);
});

test("saves in mid-run go on counting, as long as some run in between sees none", () => {
  const writes = new OwnWrites();
  writes.isEdit("file", "idle", false);
  for (let times = 0; times < 3; times++) {
    expect(restarts(writes, "running", 8)).not.toContain(false);
    writes.startRun();
  }
});

test.each([
  ["saves", false, [true], []],
  ["a subject's writes", true, [false], ["file"]],
])("a streak of %s is followed by one more run, which tells them apart", (_, goesOn, next, named) => {
  const writes = new OwnWrites();
  expect(restarts(writes, "running", 4).at(-1)).toBe(false);
  expect(writes.endRun()).toEqual(["file"]);
  writes.startRun();
  if (goesOn) writes.isEdit("file", "running", false);
  expect([writes.endRun(), writes.takeNew()]).toEqual([[], named]);
  expect(restarts(writes, "running", 1)).toEqual(next);
});
