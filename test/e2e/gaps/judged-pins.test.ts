import { expect, test } from "vitest";
import { defineSuite } from "../../../src/api/index.ts";
import { diffReports, run } from "../../../src/api/library.ts";
import { gapsFor } from "../../../src/gaps/read.ts";
import { openFile } from "../../../src/gaps/update/open-file.ts";
import { reconcile } from "../../../src/gaps/update/reconcile.ts";
import { runSuite } from "../../../src/run/run.ts";
import { load } from "../../../src/suite/load.ts";
import { workspace } from "../../support/invigil.ts";
import { Refusal, subjectOf, throws } from "./in-process.ts";

const talk = (length, more = {}) => ({
  input: 0,
  turns: Array.from({ length }, (_, at) => ({ input: at + 1, expect: { custom: at + 1 } })),
  ...more,
});

/** A suite whose judge stops at the first wrong answer, with a gaps file that pins `answers`. */
async function pinned(testCase, answers) {
  const suite = defineSuite({
    name: "s",
    kind: "echo",
    cases: () => [{ id: "hard", ...testCase }],
    judge({ turns }, given, byOracle) {
      if (!turns) return byOracle();
      const wrong = turns.findIndex(({ expect }, at) => given[at + 1].value !== expect.custom);
      return wrong < 0 || { turn: wrong + 1 };
    },
  });
  const space = workspace();
  const update = async (now) => {
    const file = await openFile(space.path("g.json"), "s", { isShared: false, severalSuites: false });
    const outcome = reconcile(
      [file],
      await runSuite(await load(suite, {}), subjectOf(now), gapsFor("s", [file]), {}),
      {},
    );
    space.write("g.json", file.editor.bytes().toString());
    return outcome;
  };
  await update(answers);
  const reportOf = async (now) => (await run({ suite, gaps: space.path("g.json"), subject: subjectOf(now) })).report;
  return { space, update, reportOf, verdict: async (now) => (await reportOf(now)).results[0].verdict };
}

const fault = throws(new TypeError("bug"));
const refusal = (message) => throws(new Refusal(message));

test.each([
  ["a later turn", talk(2), { 1: -1 }, { 1: -1, 2: -1 }],
  ["a turn past those that the pin spells out", talk(20), { 1: -1 }, { 1: -1, 20: -1 }],
  ["a later turn that is refused", talk(2), { 1: -1 }, { 1: -1, 2: refusal("no") }],
  ["a turn before a fault, which no judge sees", talk(2), { 2: fault }, { 1: -1, 2: fault }],
  ["a part that a pattern leaves", { input: 1, expect: { matches: { a: 1 } } }, { 1: { a: 2 } }, { 1: { a: 2, b: 1 } }],
  ["a part that includes leaves", { input: 1, expect: { includes: { a: 1 } } }, { 1: { a: 2 } }, { 1: { a: 2, b: 1 } }],
])("a pin under a judge covers %s, and so does diff", async (_, testCase, known, worse) => {
  const { reportOf } = await pinned(testCase, known);
  const reports = [await reportOf(known), await reportOf(worse)];
  expect(reports.map(({ results }) => results[0].verdict)).toEqual(["gap", "fail"]);
  expect(diffReports(...reports).regressed).toBe(true);
});

test("it overlooks messages, and what compare does", async () => {
  const answers = (at) => ({ 0: { at }, 1: -1, 2: refusal(`at ${at}`) });
  const { verdict } = await pinned(talk(2, { compare: { ignore: ["/at"] } }), answers(1));
  expect(await verdict(answers(2))).toBe("gap");
});

test("a pin of only the failing turn keeps its meaning until an update completes it", async () => {
  const { space, update, verdict } = await pinned(talk(2), { 1: -1 });
  const stored = space.json("g.json");
  space.write("g.json", { ...stored, pins: [{ ...stored.pins[0], failure: "turn 1: value -1" }] });
  expect([await verdict({ 1: -1, 2: -1 }), await verdict({ 1: -2 })]).toEqual(["gap", "fail"]);
  expect(await update({ 1: -1 })).toMatchObject({ pinned: 1, changed: [] });
  expect(space.json("g.json").pins[0].failure).toBe("turn 1: value -1; answers: value 0, value -1, value 2");
});
