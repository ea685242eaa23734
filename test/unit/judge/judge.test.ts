import { describe, expect, test, vi } from "vitest";
import { NO_REDACTION } from "../../../src/judge/evidence/redaction.ts";
import { judgeCase } from "../../../src/judge/judge.ts";
import { broke, refusal, skip, value } from "../../support/answers.ts";

const ONE = { id: "a", kind: "k", expect: { value: 1 } };
const gap = (id, ...fails) => ({ id, reason: "Known.", cases: ["a"], ...(fails.length > 0 && { fails }) });

const judge = (testCase, answers, gaps = [], { answerOf = () => undefined, ...rules } = {}) =>
  judgeCase(
    testCase,
    { answers, answerOf },
    { covering: (id) => (id === "a" ? gaps : []), redaction: NO_REDACTION, ...rules },
  ).outcome;

/** The verdict, the reason of a failure and the id of a gap, as far as it has them. */
const summary = ({ verdict, reason, gap }) => [verdict, reason, gap].filter(Boolean).join(" ");

describe("one answer", () => {
  test.each([
    // The answer, and its judgement with no gap, under a plain gap, and under one that excuses crashes.
    ["the right value", value(1), "pass", "stale g", "stale g"],
    ["a wrong value", value(2), "fail mismatch", "gap mismatch g", "gap mismatch g"],
    ["a refusal", refusal("No"), "fail mismatch", "gap mismatch g", "gap mismatch g"],
    ["a skip that cites the gap", skip("g"), "fail skip", "gap skip g", "gap skip g"],
    ["a skip that cites another", skip("other"), "fail skip", "fail skip", "fail skip"],
    ["a crash", broke("crash"), "fail crash", "fail crash", "gap crash g"],
    ["a timeout", broke("timeout"), "fail timeout", "fail timeout", "fail timeout"],
    ["a fault", broke("fault"), "fail fault", "fail fault", "fail fault"],
    ["a breach of the protocol", broke("protocol"), "fail protocol", "fail protocol", "fail protocol"],
    ["none, as it was not run", broke("not-run"), "fail not-run", "fail not-run", "fail not-run"],
  ])("that is %s", (_, answer, ...expected) => {
    expect([[], [gap("g")], [gap("g", "crash")]].map((gaps) => summary(judge(ONE, [answer], gaps)))).toEqual(expected);
  });

  test.each([{ error: true }, { any: true }, { anyOf: [{ any: true }] }])("meets %j only as a reply", (oracle) => {
    const answers = [refusal("No"), broke("crash"), skip("g")];
    expect(answers.map((answer) => summary(judge({ ...ONE, expect: oracle }, [answer])))).toEqual([
      "pass",
      "fail crash",
      "fail skip",
    ]);
  });

  test("is excused by the gap that fits, among several", () => {
    const gaps = [gap("first"), gap("slow", "timeout"), gap("cited")];
    expect([value(2), broke("timeout"), skip("cited")].map((answer) => judge(ONE, [answer], gaps).gap)).toEqual([
      "first",
      "slow",
      "cited",
    ]);
  });

  test("may be a skip that the suite allows, which excuses nothing else and never goes stale", () => {
    const rules = { allowedSkips: () => [{ id: "optional", reason: "Optional." }] };
    const answers = [skip("optional"), skip("other"), value(2), value(1)];
    expect(answers.map((answer) => summary(judge(ONE, [answer], [], rules)))).toEqual([
      "gap skip optional",
      "fail skip",
      "fail mismatch",
      "pass",
    ]);
  });

  test("is compared under the case's options, and a mismatch points at the wrong part", () => {
    const testCase = { ...ONE, expect: { value: { at: 1, list: [1, 2] } }, compare: { ignore: ["/at"] } };
    expect(judge(testCase, [value({ at: 9, list: [1, 3] })])).toMatchObject({
      reason: "mismatch",
      pointer: "/list/1",
    });
  });

  test.each([
    [value(1), "pass", "fail"],
    [value(2), "fail", "pass"],
    [refusal("No"), "fail", "fail"],
    [undefined, "fail", "fail"],
  ])("beside another case's %j is a %s for sameAs and a %s for differsFrom", (other, ...expected) => {
    const rules = { answerOf: (id) => (id === "b" ? other : undefined) };
    const verdictFor = (oracle) => judge({ ...ONE, expect: oracle }, [value(1)], [], rules).verdict;
    expect([{ sameAs: "b" }, { differsFrom: "b" }].map(verdictFor)).toEqual(expected);
  });
});

describe("a conversation", () => {
  const TALK = { id: "a", kind: "k", turns: [1, 2, 3].map((n) => ({ expect: { value: n } })) };
  const OPENED = value("anything");

  test.each([
    ["is right throughout", [value(1), value(2), value(3)], [], "pass", undefined],
    ["is right throughout, under a gap", [value(1), value(2), value(3)], [gap("g")], "stale g", undefined],
    ["is wrong twice", [value(1), value(0), value(0)], [], "fail mismatch", 2],
    ["is wrong, then right", [value(0), value(2), value(3)], [], "fail mismatch", 1],
    ["crashes", [value(1), broke("crash")], [], "fail crash", 2],
    ["is wrong, then crashes", [value(0), broke("crash")], [], "fail crash", 2],
    ["is wrong under a gap, then crashes", [value(0), broke("crash")], [gap("g")], "fail crash", 2],
    ["is wrong, then crashes, both under a gap", [value(0), broke("crash")], [gap("g", "crash")], "gap crash g", 2],
    ["is wrong under a gap, then skips without one", [value(0), skip("other")], [gap("g")], "fail skip", 2],
    ["skips under a gap", [value(1), skip("g")], [gap("g")], "gap skip g", 2],
  ])("that %s", (_, answers, gaps, ...expected) => {
    const judgement = judge(TALK, [OPENED, ...answers], gaps);
    expect([summary(judgement), judgement.turn]).toEqual(expected);
  });

  test("cannot hide a wrong turn behind a skip that the suite allows", () => {
    const rules = { allowedSkips: () => [{ id: "optional", reason: "Optional." }] };
    expect(judge(TALK, [OPENED, value(0), skip("optional")], [], rules)).toMatchObject({
      verdict: "fail",
      reason: "mismatch",
      turn: 1,
    });
  });

  test("fails when its opening is refused, even if the opening's oracle allows that", () => {
    expect(judge({ ...TALK, expect: { any: true } }, [refusal("No")])).toMatchObject({
      verdict: "fail",
      reason: "mismatch",
      turn: 0,
    });
  });

  test("that is cut short is not held to oracles that the suite's judge might overrule", () => {
    const rules = { judge: () => true, allowedSkips: () => [{ id: "optional", reason: "Optional." }] };
    expect(summary(judge(TALK, [OPENED, value(0), skip("optional")], [], rules))).toBe("gap skip optional");
  });
});

describe("a suite's own judge", () => {
  const judgedBy = (own, answer = value(1), gaps = []) => judge(ONE, [answer], gaps, { judge: own });

  test("overrules the oracle either way, and gaps apply to what it says", () => {
    expect(summary(judgedBy(() => true, value(2)))).toBe("pass");
    expect(summary(judgedBy(() => false))).toBe("fail mismatch");
    expect(summary(judgedBy(() => false, value(1), [gap("g")]))).toBe("gap mismatch g");
  });

  test("can defer to the oracle", () => {
    const deferring = (_testCase, _answers, byOracle) => byOracle();
    expect([value(1), value(2)].map((answer) => judgedBy(deferring, answer).verdict)).toEqual(["pass", "fail"]);
  });

  test("never sees a skip or a breakdown", () => {
    const own = vi.fn(() => true);
    expect([skip("g"), broke("crash")].map((answer) => summary(judgedBy(own, answer)))).toEqual([
      "fail skip",
      "fail crash",
    ]);
    expect(own).not.toHaveBeenCalled();
  });

  test("gives the message and the pointer, but no other reason and no turn that was not asked", () => {
    expect(judgedBy(() => ({ message: "Odd.", pointer: "/n", turn: 7, reason: "crash" }))).toMatchObject({
      reason: "mismatch",
      note: "Odd.",
      pointer: "/n",
      answer: { value: expect.anything() },
    });
  });

  test.each([
    ["returns nothing", () => {}, /undefined.*"a"/],
    ["returns null", () => null, /null.*"a"/],
    ["is asynchronous", async () => true, /Promise.*"a"/],
    ["throws", () => JSON.parse("oops"), /threw.*oops.*"a"/],
  ])("that %s is an error, which names the case", (_, own, message) => {
    expect(() => judgedBy(own)).toThrow(message);
  });
});
