import { expect, test } from "vitest";
import { diffReports } from "../../../src/api/library.ts";
import { whyOf } from "../../../src/render/diff/text.ts";
import { headline } from "../../../src/render/explain/explain.ts";
import { gapsOf } from "../../support/subjects.ts";
import { project } from "./in-process.ts";

const turns = [1, 2, 3].map((input) => ({ input, expect: { value: input } }));

/** The report of a conversation under a gap. It answers the `wrong` turns wrongly, and faults at `fault`. */
async function reportOf(wrong, fault = undefined) {
  const turn = (input) => {
    if (input === fault) throw new TypeError("bug");
    return wrong.includes(input) ? -input : input;
  };
  const space = project([{ id: "talk", input: 0, turns }], { "g.json": gapsOf({ cases: ["talk"], fails: ["fault"] }) });
  return (await space.run({}, { subject: { name: "s", kinds: { echo: turn } } })).report;
}

test("a report has every turn that failed, and no such member for one", async () => {
  expect((await reportOf([1])).results[0]).not.toHaveProperty("otherTurns");
  expect((await reportOf([1, 2], 3)).results[0]).toMatchObject({
    reason: "fault",
    turn: 3,
    otherTurns: [1, 2].map((turn) => ({
      reason: "mismatch",
      turn,
      input: turn,
      expect: { value: turn },
      answer: { value: -turn },
    })),
  });
});

test.each([
  ["a later turn breaks", [[1]], [[1, 3]], "regressed"],
  ["an earlier turn breaks", [[2]], [[1, 2]], "regressed"],
  ["one turn is fixed and another breaks", [[1]], [[2]], "regressed"],
  ["a turn that was right faults", [[1]], [[1], 3], "regressed"],
  ["one of two turns is fixed", [[1, 3]], [[1]], "failingDifferently"],
  ["a turn that was never reached is wrong", [[], 1], [[2]], "failingDifferently"],
])("diff under a gap, when %s", async (_, old, next, change) => {
  const { changes, regressed } = diffReports(await reportOf(...old), await reportOf(...next));
  expect([changes[change].length, regressed]).toEqual([1, change === "regressed"]);
});

test("diff explains the turn that broke, and not the one that was known", async () => {
  const { changes } = diffReports(await reportOf([1]), await reportOf([1, 3]));
  const rows = whyOf("regressed", changes.regressed[0]);
  expect(rows.map(({ label, text }) => `${label} ${text}`)).toEqual(["turn 3", "input 3", "expected 3", "got -3"]);
});

test("a case's headline names its other wrong turns", async () => {
  expect(headline((await reportOf([1, 2, 3])).results[0])).toBe("wrong answer at turn 1; turns 2, 3 failed too");
});
