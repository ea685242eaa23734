import { withoutParts } from "../json/index.ts";
import { type Case, turnsOf } from "../judge/case.ts";
import type { Failure, Judgement } from "../judge/judge.ts";
import { allowsOneAnswer, referencesIn } from "../judge/oracle.ts";
import type { FailedTurn, Outcome, StoredAnswer } from "../report/report.ts";
import type { Answer } from "../subject/answer.ts";

export interface OutcomeContext {
  /** A suite's own judge may allow any number of answers. */
  readonly hasJudge: boolean;
  answerOf(id: string): Answer | undefined;
  /** Removes the machine-specific parts of a message. */
  scrub(message: string): string;
}

const PASS: Outcome = { verdict: "pass" };

export function outcomeOf(
  testCase: Case,
  answers: readonly Answer[],
  { verdict, failure, others, gap }: Judgement,
  context: OutcomeContext,
): Outcome {
  const turns = turnsOf(testCase);
  const store = (answer: Answer | undefined): StoredAnswer | undefined => answer && toStored(answer, testCase, context);
  if (failure === undefined) {
    const implied = !context.hasJudge && turns.every(({ expect }) => allowsOneAnswer(expect, testCase.compare));
    if (implied) return gap ? { verdict, gap: gap.id } : PASS;
    const kept = answers.flatMap((answer) => store(answer) ?? []);
    return withoutUndefined({ verdict, gap: gap?.id, ...(testCase.turns ? { answers: kept } : { answer: kept[0] }) });
  }
  if (failure.reason === "not-run") return { verdict, reason: failure.reason };
  const failedTurn = ({ reason, turn, pointer, message }: Failure): FailedTurn => {
    const { input, inputBase64, now, expect } = turns[turn] ?? testCase;
    const [target] = referencesIn(expect);
    return withoutUndefined({
      reason,
      turn: testCase.turns && turn,
      input,
      inputBase64,
      now,
      expect,
      answer: store(answers[turn]),
      other: target === undefined ? undefined : store(context.answerOf(target)),
      pointer,
      note: message && context.scrub(message),
    });
  };
  // The order of members is part of a report's bytes.
  const { reason, turn, input, inputBase64, now, expect, ...found } = failedTurn(failure);
  return withoutUndefined({
    verdict,
    reason,
    gap: gap?.id,
    turn,
    notReached: turns.length - answers.length || undefined,
    input,
    inputBase64,
    now,
    expect,
    compare: testCase.compare,
    ...found,
    otherTurns: others?.map(failedTurn),
  });
}

function toStored(answer: Answer, { compare }: Case, { scrub }: OutcomeContext): StoredAnswer | undefined {
  if (answer.type === "value") return { value: withoutParts(answer.value, compare?.ignore) };
  if (answer.type === "bytes") return { valueBase64: answer.base64 };
  if (answer.type === "skip") return { skip: answer.gap };
  if (answer.type === "breakdown") return undefined;
  return { error: withoutUndefined({ name: answer.name, message: answer.message && scrub(answer.message) }) };
}

const withoutUndefined = <T extends object>(record: T): T =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
