import { describe, expect, test } from "vitest";
import { gapsOf } from "../../support/subjects.ts";
import { echoes, OTHER_PLATFORM, project, Refusal, throws } from "./in-process.ts";

const CASES = echoes({ fine: 0, hard: 1, other: 2 });
const REFUSES = { 1: throws(new Refusal("later")) };
const LINKED = { id: "later", reason: "Not yet.", link: "https://example.com/12" };

async function pinned(answers = REFUSES, gap = { cases: ["hard"] }, cases = CASES) {
  const space = project(cases, { "g.json": gapsOf({ ...LINKED, ...gap }) });
  await space.update(answers);
  const pins = () => space.json("g.json").pins.map(({ id, failure }) => `${id}: ${failure}`);
  return { ...space, pins, gaps: () => space.json("g.json").gaps };
}

describe("a pinned case", () => {
  test("is excused for its own failure, whatever the message, and for no other", async () => {
    const space = await pinned();
    expect(space.pins()).toEqual(["hard: refusal Refusal"]);
    expect((await space.run({ 1: throws(new Refusal("reworded")) })).verdicts.hard).toBe("gap");
    const { report, conforms } = await space.run({ 1: 999 });
    expect([conforms, report.gaps, report.results[1].gap]).toEqual([false, undefined, undefined]);
    expect(report.results[1].note).toBe('The gap "later" is pinned to another failure: refusal Refusal.');
  });

  test("is red when a long value changes at its end, or in one round of several", async () => {
    const long = "x".repeat(500);
    const space = await pinned({ 1: `${long}a` });
    expect(space.pins()).toEqual([expect.stringMatching(/^hard: value sha256:[0-9a-f]{16}$/)]);
    expect((await space.run({ 1: `${long}b` })).verdicts.hard).toBe("fail");
    const rounds = ["a", "b", "a"];
    expect((await space.run({ 1: () => long + rounds.shift() }, { repeat: 3 })).verdicts.hard).toBe("fail");
  });

  test("may differ in what compare overlooks", async () => {
    const compare = { ignore: ["/port"], unordered: ["/list"] };
    const cases = [CASES[0], { id: "hard", input: 1, compare, expect: { value: { list: [] } } }];
    const space = await pinned({ 1: { port: 1, list: [1, 2] } }, undefined, cases);
    expect((await space.run({ 1: { port: 2, list: [2, 1] } })).verdicts.hard).toBe("gap");
    expect((await space.run({ 1: { port: 1, list: [1, 3] } })).verdicts.hard).toBe("fail");
  });

  test("may drift within the tolerance, in its right numbers and in a wrong one that is spelt out", async () => {
    const pinnedTo = (value, answer) => {
      const hard = { id: "hard", input: 1, compare: { tolerance: 0.01 }, expect: { value } };
      return pinned({ 1: answer }, undefined, [CASES[0], hard]);
    };
    const verdicts = (space, ...answers) =>
      Promise.all(answers.map(async (answer) => (await space.run({ 1: answer })).verdicts.hard));
    const short = await pinnedTo(1, 5);
    expect(await verdicts(short, 5.005, 5.02, "5")).toEqual(["gap", "fail", "fail"]);
    expect(await short.update({ 1: 5.005 }, { prune: true })).toMatchObject({ changed: [], conforms: true });
    const at = (x) => ({ place: "x".repeat(50), point: [x] });
    const long = await pinnedTo({ place: "here", point: [1] }, at(1.001));
    expect(await verdicts(long, at(0.998), at(1.02))).toEqual(["gap", "fail"]);
  });

  test("is red when another of its turns breaks", async () => {
    const turns = [1, 2].map((input) => ({ input, expect: { value: input } }));
    const cases = [{ id: "hard", input: 0, turns }];
    const space = project(cases, { "g.json": gapsOf({ cases: ["hard"] }) });
    const subject = (wrong) => ({ name: "s", kinds: { echo: (input) => (wrong.includes(input) ? -1 : input) } });
    const [result] = (await space.run({}, { subject: subject([1]) })).report.results;
    space.write("g.json", {
      ...space.json("g.json"),
      pins: [{ id: "hard", case: result.case, failure: "turn 1: value -1" }],
    });
    expect((await space.run({}, { subject: subject([1]) })).conforms).toBe(true);
    expect((await space.run({}, { subject: subject([1, 2]) })).conforms).toBe(false);
  });

  test("keeps its pin when its id is moved to another gap", async () => {
    const space = await pinned();
    space.write("g.json", { ...space.json("g.json"), ...gapsOf({ id: "explained", cases: ["h*"] }) });
    expect((await space.run({ 1: 999 })).verdicts.hard).toBe("fail");
  });
});

test("a pin of an includes oracle holds only the members that it names", async () => {
  const cases = [CASES[0], { id: "hard", input: 1, expect: { includes: { body: { n: 1 } } } }];
  const answer = (n, at) => ({ 1: { body: { n, at }, at } });
  const space = await pinned(answer(2, "noon"), undefined, cases);
  expect(space.pins()).toEqual(['hard: part {"body":{"n":2}}']);
  expect((await space.run(answer(2, "dusk"))).verdicts.hard).toBe("gap");
  expect((await space.run(answer(3, "noon"))).verdicts.hard).toBe("fail");

  const stored = space.json("g.json");
  space.write("g.json", { ...stored, pins: [{ ...stored.pins[0], failure: 'value {"body":{"n":2}}' }] });
  expect((await space.run({ 1: { body: { n: 2 } } })).verdicts.hard).toBe("gap");
  expect((await space.run(answer(2, "noon"))).verdicts.hard).toBe("fail");
});

test("a pin counts the wrong parts that a report does not list", async () => {
  const cases = [CASES[0], { id: "hard", input: 1, expect: { matches: Array(30).fill(0) } }];
  const wrong = (count) => ({ 1: Array.from({ length: 30 }, (_, at) => Number(at < count)) });
  const space = await pinned(wrong(20), undefined, cases);
  expect([(await space.run(wrong(20))).conforms, (await space.run(wrong(21))).conforms]).toEqual([true, false]);
});

test("an update with --no-pin adds no pin, and keeps those that there are up to date", async () => {
  const fresh = project(CASES, { "g.json": undefined });
  await fresh.update({ 1: -1 }, { pin: false });
  expect([fresh.json("g.json").pins, (await fresh.run({ 1: -2 })).conforms]).toEqual([undefined, true]);
  const space = await pinned();
  await space.update({ 1: 5, 2: -1 }, { pin: false });
  expect(space.pins()).toEqual(["hard: value 5"]);
});

describe("an update of a pinned file", () => {
  test("pins new failures, drops the pins of fixed cases, and stays pinned when none is left", async () => {
    const space = await pinned();
    await space.update({});
    expect(space.pins()).toEqual([]);
    await space.update({ 2: -1 });
    expect(space.pins()).toEqual(["other: value -1"]);
  });

  test("records a changed failure and says so, but not with --prune", async () => {
    const space = await pinned();
    const changed = [{ id: "hard", from: "refusal Refusal", to: "value 999" }];
    expect(await space.update({ 1: 999 }, { prune: true })).toMatchObject({ changed, conforms: false });
    expect(space.pins()).toEqual(["hard: refusal Refusal"]);
    expect(await space.update({ 1: 999 })).toMatchObject({ changed, conforms: true });
    expect(space.pins()).toEqual(["hard: value 999"]);
  });

  test("keeps the pins of cases that were not selected", async () => {
    const space = await pinned();
    await space.update({}, { case: ["fine"] });
    expect(space.pins()).toEqual(["hard: refusal Refusal"]);
  });

  test("pins a platform's gap for that platform alone, and keeps the pins of others", async () => {
    const theirs = { id: "hard", platform: OTHER_PLATFORM, case: "0", failure: "crash" };
    const gaps = gapsOf({ cases: ["hard"], platform: [process.platform, OTHER_PLATFORM] });
    const space = project(CASES, { "g.json": { ...gaps, pins: [theirs] } });
    await space.update({ 1: 5 });
    expect(space.json("g.json").pins).toEqual([
      theirs,
      expect.objectContaining({ platform: process.platform, failure: "value 5" }),
    ]);
  });
});

const DROP = { dropUnmatched: true };

describe("a gap that may be another suite's", () => {
  test.each([
    ["has other ids", echoes({ fine: 0, other: 2 }), {}, {}],
    ["has one failure, which could pass for a rename", echoes({ fine: 0, other: 2 }), { 2: -1 }, {}],
    ["is pruned", echoes({ fine: 0, other: 2 }), {}, { prune: true }],
    ["is run in part", echoes({ fine: 0, other: 2 }), {}, { case: ["fine"] }],
  ])("is kept, pinned or not, if the suite %s", async (_, cases, answers, options) => {
    for (const space of [await pinned(), project(CASES, { "g.json": gapsOf({ ...LINKED, cases: ["hard"] }) })]) {
      space.setCases(cases);
      await expect(space.update(answers, options)).rejects.toThrow('"hard", which matches no case');
      await space.update(answers, { ...options, ...DROP });
      expect(space.json("g.json").gaps.flatMap((gap) => gap.cases)).not.toContain("hard");
    }
  });

  test("is kept if the case that passes is not the one that was pinned", async () => {
    const space = await pinned();
    space.setCases(echoes({ fine: 0, hard: 9 }));
    await expect(space.update({})).rejects.toThrow("pinned as a different case");
    await space.update({}, DROP);
    expect([space.gaps(), space.pins()]).toEqual([[], []]);
  });
});

describe("a renamed case", () => {
  const RENAMED = echoes({ fine: 0, "new/name": 1, other: 2 });

  test.each([
    ["by its id", ["hard"], {}],
    ["by a glob", ["h*"], {}],
    ["with --prune", ["hard"], { prune: true }],
    ["though it is not selected", ["hard"], { case: ["fine"] }],
  ])("is followed if pinned, %s", async (_, cases, options) => {
    const space = await pinned(REFUSES, { cases });
    space.setCases(RENAMED);
    expect(await space.update(REFUSES, options)).toMatchObject({ renamed: 1, added: 0, dead: 0, conforms: true });
    expect([space.gaps(), space.pins()]).toEqual([[{ ...LINKED, cases: ["new/name"] }], ["new/name: refusal Refusal"]]);
  });

  test("is followed when ids shift, and the case that takes its id does not inherit its gap", async () => {
    const space = await pinned({ 1: -1 }, { cases: ["c1"] }, echoes({ c0: 0, c1: 1 }));
    space.setCases(echoes({ c0: 0, c1: 7, c2: 1 }));
    await space.update({ 1: -1, 7: -7 });
    expect(space.gaps().map(({ id, cases }) => [id, cases])).toEqual([
      ["later", ["c2"]],
      ["unexplained", ["c1"]],
    ]);
    expect(space.pins()).toEqual(["c2: value -1", "c1: value -7"]);
  });

  test("is held to its pin before any update, where a glob still covers it", async () => {
    const space = await pinned(REFUSES, { cases: ["h*"] });
    space.setCases(echoes({ fine: 0, harder: 1 }));
    expect((await space.run(REFUSES)).conforms).toBe(true);
    expect((await space.run({ 1: 999 })).verdicts.harder).toBe("fail");
  });

  test("leaves its gap if it now passes", async () => {
    const space = await pinned();
    space.setCases(RENAMED);
    await space.update({});
    expect([space.gaps(), space.pins()]).toEqual([[], []]);
  });

  test("is not confused with another failure when a pinned case is removed", async () => {
    const space = await pinned();
    space.setCases(echoes({ fine: 0, other: 2 }));
    await space.update({ 2: -1 }, DROP);
    expect(space.gaps().map(({ id }) => id)).toEqual(["unexplained"]);
  });

  test("is not guessed without a pin, and the reason of a gap that is dropped is printed", async () => {
    const space = project(RENAMED, { "g.json": gapsOf({ ...LINKED, cases: ["hard"] }) });
    expect((await space.update({ 1: -1 }, DROP)).warnings).toEqual([
      expect.stringContaining("Not yet. (https://example.com/12)"),
    ]);
    expect(space.json("g.json").gaps.map(({ id }) => id)).toEqual(["unexplained"]);
  });
});
