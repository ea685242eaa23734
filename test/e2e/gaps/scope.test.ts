import { describe, expect, test } from "vitest";
import { diffReports } from "../../../src/api/library.ts";
import { gapsOf } from "../../support/subjects.ts";
import { echoes, OTHER_PLATFORM, project, throws } from "./in-process.ts";

const CASES = echoes({ a: 0, b: 1, c: 2 });
const withGaps = (...gaps) => project(CASES, { "g.json": gapsOf(...gaps) });

describe("a flaky gap", () => {
  const flaky = { id: "race", cases: ["b"], flaky: true };

  test("lets its case pass or answer wrongly, but not fail in another way", async () => {
    const space = withGaps(flaky);
    const runs = [
      await space.run({}),
      await space.run({ 1: -1 }),
      await space.run({ 1: throws(new TypeError("bug")) }),
    ];
    expect(runs.map(({ verdicts }) => verdicts.b)).toEqual(["pass", "gap", "fail"]);
    expect(runs.map(({ report }) => diffReports(runs[0].report, report).regressed)).toEqual([false, false, true]);
  });

  test("keeps a wider gap from going stale", async () => {
    expect((await withGaps({ cases: ["*"] }, flaky).run({ 0: -1, 2: -1 })).conforms).toBe(true);
  });

  test("is kept by an update, and is not pinned", async () => {
    const space = withGaps(flaky);
    await space.update({});
    await space.update({ 1: -1 });
    expect(space.json("g.json")).toEqual(gapsOf(flaky));
  });

  test("loses a pin from before it was flaky, once its case fails in another way", async () => {
    const space = withGaps({ cases: ["b"] });
    await space.update({ 1: -1 });
    space.write("g.json", { ...space.json("g.json"), ...gapsOf(flaky) });
    await space.update({ 1: -2 });
    expect((await space.run({ 1: -3 })).conforms).toBe(true);
  });
});

describe("a gap for a platform", () => {
  test("applies there, and nowhere else", async () => {
    const space = withGaps(
      { cases: ["b"], platform: [process.platform] },
      { cases: ["a", "c", "gone"], platform: [OTHER_PLATFORM] },
    );
    const { verdicts, report } = await space.run({ 1: -1, 2: -1 });
    expect([verdicts, report.problems]).toEqual([{ a: "pass", b: "gap", c: "fail" }, []]);
  });

  test("is kept by an update elsewhere, and lends no id to new failures", async () => {
    const theirs = { id: "unexplained", reason: "Not yet explained.", cases: ["a"], platform: [OTHER_PLATFORM] };
    const space = withGaps(theirs);
    await space.update({ 1: -1 });
    expect(space.json("g.json").gaps).toEqual([theirs, expect.objectContaining({ id: "unexplained-2", cases: ["b"] })]);
  });

  test("stays whole for its other platforms when a case is fixed on this one", async () => {
    const space = withGaps({ cases: ["b", "c"], platform: [process.platform, OTHER_PLATFORM] });
    await space.update({ 2: -1 });
    expect(space.json("g.json")).toMatchObject(
      gapsOf({ cases: ["b", "c"], platform: [OTHER_PLATFORM] }, { cases: ["c"], platform: [process.platform] }),
    );
    expect((await space.run({ 2: -1 })).conforms).toBe(true);
  });

  test.each([
    [[{ cases: ["b"], platform: ["windows"] }], /"windows", but must be .*"win32"/],
    [[{ cases: ["b"], platform: "win32" }], /must be a list/],
    [[{ cases: ["b"], platform: ["win32"] }, { cases: ["c"] }], /id of an earlier gap is used again/],
  ])("is refused when badly written (%#)", async (gaps, message) => {
    await expect(withGaps(...gaps).run({})).rejects.toThrow(message);
  });
});

describe("several files", () => {
  test("add up, and an update changes each gap where it is and adds to the last", async () => {
    const space = project(CASES, {
      "one.json": gapsOf({ id: "one", cases: ["a", "b"] }),
      "two.json": gapsOf({ id: "two", cases: ["c"] }),
    });
    expect((await space.run({ 0: -1, 1: -1, 2: -1 })).conforms).toBe(true);
    space.setCases(echoes({ a: 0, b: 1, c: 2, d: 3 }));
    await space.update({ 1: -1, 2: -1, 3: -1 }, { pin: true });
    const held = (name) => [
      space.json(name).gaps.flatMap(({ cases }) => cases),
      space.json(name).pins.map(({ id }) => id),
    ];
    expect([held("one.json"), held("two.json")]).toEqual([
      [["b"], ["b"]],
      [
        ["c", "d"],
        ["c", "d"],
      ],
    ]);
  });

  test("may share an id only for the same reason", async () => {
    const files = (reason) => ({ "one.json": gapsOf({ cases: ["a"] }), "two.json": gapsOf({ reason, cases: ["b"] }) });
    expect((await project(CASES, files("Known.")).run({ 0: -1, 1: -1 })).conforms).toBe(true);
    await expect(project(CASES, files("Other.")).run({})).rejects.toThrow(/"known" is in two files/);
  });
});
