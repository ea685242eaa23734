import { describe, expect, test } from "vitest";
import { NO_REDACTION } from "../../../src/judge/evidence/redaction.ts";
import { judgeCase } from "../../../src/judge/judge.ts";
import { broke, refusal, skip, value } from "../../support/answers.ts";

const ONE = { id: "a", kind: "k", expect: { value: 1 } };
const TOLERANT = { ...ONE, tolerate: { error: true } };
const GAP = { id: "g", reason: "Known." };

const judge = (testCase, answers, { answerOf = () => undefined, observed, ...rules } = {}) =>
  judgeCase(testCase, { answers, answerOf, observed }, { covering: () => [], redaction: NO_REDACTION, ...rules })
    .outcome;

test.each([
  // The answer, and its verdict at must, should and may, and at must where a refusal is tolerated.
  ["the right value", value(1), "pass", "pass", "pass", "pass"],
  ["a wrong value", value(2), "fail", "advisory", "advisory", "fail"],
  ["a refusal", refusal("No"), "fail", "advisory", "advisory", "advisory"],
  ["a wrong value with a stack trace", { ...value(2), crash: "Traceback" }, "fail", "fail", "fail", "fail"],
  ["a skip", skip("g"), "fail", "fail", "fail", "fail"],
  ...["crash", "timeout", "fault", "protocol", "not-run"].map((why) => [why, broke(why), ...Array(4).fill("fail")]),
])("the verdict on %s", (_, answer, ...expected) => {
  const cases = [ONE, { ...ONE, level: "should" }, { ...ONE, level: "may" }, TOLERANT];
  expect(cases.map((testCase) => judge(testCase, [answer]).verdict)).toEqual(expected);
});

test("a gap covers an advisory, and is stale once it passes", () => {
  const verdicts = [value(2), value(1)].map((answer) =>
    judge({ ...ONE, level: "should" }, [answer], { covering: () => [GAP] }),
  );
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(["gap", "stale"]);
});

test("an answer that breaks its pin gets the verdict that it would have with no gap", () => {
  const rules = { covering: () => [GAP], pinOf: () => ({ fits: () => false, explain: () => "Changed." }) };
  expect([refusal("No"), value(2)].map((answer) => judge(TOLERANT, [answer], rules).verdict)).toEqual([
    "advisory",
    "fail",
  ]);
});

test("tolerate sees other cases and saved values", () => {
  const sameAs = { ...ONE, tolerate: { sameAs: "b" } };
  const answerOf = () => value(5);
  expect([5, 6].map((given) => judge(sameAs, [value(given)], { answerOf }).verdict)).toEqual(["advisory", "fail"]);
  const saving = {
    ...ONE,
    expect: { matches: { $save: "key" } },
    turns: [{ expect: { value: 1 }, tolerate: { value: "{{key}}" } }],
  };
  expect(["abc", "{{key}}"].map((last) => judge(saving, [value("abc"), value(last)]).verdict)).toEqual([
    "advisory",
    "fail",
  ]);
});

describe("a conversation", () => {
  const TALK = { id: "a", kind: "k", turns: [TOLERANT, ONE].map(({ expect, tolerate }) => ({ expect, tolerate })) };

  test("fails at the turn that nothing tolerates", () => {
    expect(judge(TALK, [value(0), refusal("No"), value(1)])).toMatchObject({ verdict: "advisory", turn: 1 });
    expect(judge(TALK, [value(0), refusal("No"), value(2)])).toMatchObject({
      verdict: "fail",
      turn: 2,
      otherTurns: [{ turn: 1, tolerated: true }],
    });
  });

  test("below must fails if it breaks down after a wrong turn", () => {
    for (const last of [broke("crash"), skip("g")])
      expect(judge({ ...TALK, level: "may" }, [value(0), value(2), last])).toMatchObject({ verdict: "fail", turn: 2 });
  });

  test("whose opening is refused is advisory only if the opening tolerates that", () => {
    expect(judge(TALK, [refusal("No")]).verdict).toBe("fail");
    expect(judge({ ...TALK, tolerate: { error: true } }, [refusal("No")])).toMatchObject({
      verdict: "advisory",
      notReached: 2,
    });
  });

  test("is judged to its end by a suite's judge that stops at a tolerated turn", () => {
    const stopping = ({ turns }, [, ...answers]) => {
      const at = turns.findIndex(({ expect }, turn) => expect.value !== answers[turn].value);
      return at < 0 || { turn: at + 1 };
    };
    const verdictOf = (last) => judge(TALK, [value(0), refusal("No"), value(last)], { judge: stopping }).verdict;
    expect([1, 2].map(verdictOf)).toEqual(["advisory", "fail"]);
  });
});

test("tolerate does not overrule a suite's judge", () => {
  expect(judge(TOLERANT, [refusal("No")], { judge: () => false }).verdict).toBe("fail");
});
