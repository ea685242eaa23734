import { isArray, isObject, type Json, parsePointer, printJson, valueAt, withoutParts } from "../json/index.ts";
import { type Case, turnsOf } from "../judge/case.ts";
import { variablesOf } from "../judge/case-variables.ts";
import type { Failure, Judgement } from "../judge/judge.ts";
import { normalizedOrRaw } from "../judge/normalizers/normalize.ts";
import { NOTHING_OBSERVED, type Observation } from "../judge/observation.ts";
import { allowsOneAnswer, partFailures, patternsIn, referencesIn } from "../judge/oracle.ts";
import type { PatternFailure } from "../judge/patterns/match.ts";
import { once } from "../once.ts";
import type { FailedPart, FailedTurn, Outcome, StoredAnswer } from "../report/report.ts";
import type { Answer } from "../subject/answer.ts";
import { answerKeysOf } from "./answer-keys.ts";
import { hiddenIn, type Mask, maskFor } from "./mask.ts";
import { maskedTurn } from "./masked.ts";
import type { Redaction } from "./redaction.ts";
import { storedHttp } from "./stored-http.ts";
import { storedNormalized } from "./stored-normalized.ts";
import { failedPart, storedParts, withoutUndefined } from "./stored-parts.ts";

export interface OutcomeContext {
  /** A suite's own judge may allow any number of answers. */
  readonly hasJudge: boolean;
  answerOf(id: string): Answer | undefined;
  readonly redaction: Redaction;
  readonly observed?: Observation | undefined;
}

export const PASS: Outcome = { verdict: "pass" };

export function outcomeOf(
  testCase: Case,
  answers: readonly Answer[],
  { verdict, failure, others = [], gap }: Judgement,
  context: OutcomeContext,
): Outcome {
  const turns = turnsOf(testCase);
  const { compare, http } = testCase;
  if (failure === undefined) {
    const implied = !context.hasJudge && turns.every(({ expect }) => allowsOneAnswer(expect, compare));
    // What a pattern lets pass may differ from run to run.
    if (implied || turns.some(({ expect }) => patternsIn(expect).length > 0))
      return gap ? { verdict, gap: gap.id } : PASS;
  }
  const { observed = NOTHING_OBSERVED } = context;
  const variables = variablesOf(testCase, answers, observed);
  const wording = once(() => printJson(turns.flatMap(({ input = null, expect = null }) => [input, expect as Json])));
  const { secrets, scrub: scrubber, shortestSaved } = context.redaction;
  const mask = maskFor(hiddenIn(observed, variables), {
    isNormalized: compare?.normalize !== undefined,
    secrets,
    shortest: shortestSaved,
    withoutPaths: (text, key) => scrubber[key === "stderr" ? "stderr" : "value"](text, wording),
  });
  const scrub = (message: string): string => scrubber.message(mask.text(message), wording);
  const store = (answer: Answer | undefined): StoredAnswer | undefined =>
    answer && toStored(answer, testCase, mask, scrub);
  const reached = answers.flatMap((_, turn) => (turns[turn]?.restart ? turn : []));
  const restarts = reached.length > 0 ? reached : undefined;
  if (failure === undefined) {
    const kept = answers.flatMap((answer) => store(answer) ?? []);
    return withoutUndefined({
      verdict,
      gap: gap?.id,
      ...(testCase.turns ? { restarts, answers: kept } : { answer: kept[0] }),
    });
  }
  if (failure.reason === "not-run") return { verdict, reason: failure.reason };
  const failedTurn = ({ reason, turn, pointer, message, requests }: Failure): FailedTurn => {
    const asked = requests ? testCase : (turns[turn] ?? testCase);
    const { input, inputBase64, now, expect: shown } = maskedTurn(asked, secrets);
    if (requests) return withoutUndefined({ reason, input, inputBase64, note: message });
    const { expect } = asked;
    const [target] = referencesIn(expect);
    const answer = answers[turn] as Answer;
    const other = target === undefined ? undefined : context.answerOf(target);
    const parts = partFailures(expect, answer, { compare, variables });
    return withoutUndefined({
      reason,
      turn: testCase.turns && turn,
      input,
      inputBase64,
      now,
      expect: shown,
      answer: parts ? undefined : store(answer),
      other: store(other),
      normalized: parts ? undefined : storedNormalized({ expect, answer, other }, compare, mask),
      failedParts: parts && keptParts(parts, answer, pointer, testCase, mask, scrub),
      pointer: pointer && mask.text(pointer),
      note: message && scrub(message),
    });
  };
  const wrongRequests = [failure, ...others].find(({ requests }) => requests)?.requests;
  const otherTurns = others.filter(({ requests }) => !requests).map(failedTurn);
  const isCutShort = answers.at(-1)?.type === "breakdown";
  // The order of members is part of a report's bytes.
  const { reason, turn, input, inputBase64, now, expect, ...found } = failedTurn(failure);
  return withoutUndefined({
    verdict,
    reason,
    gap: gap?.id,
    turn,
    notReached: turns.length - answers.length || undefined,
    restarts,
    input,
    inputBase64,
    now,
    expect,
    compare,
    ...found,
    otherTurns: otherTurns.length > 0 ? otherTurns : undefined,
    answerKeys: context.hasJudge ? answerKeysOf(testCase, answers, store, mask) : undefined,
    http: http && storedHttp(http, observed.requests, wrongRequests, { mask, isCutShort, compare }),
  });
}

/** The parts that broke a pattern, cleaned as a whole answer would be. If none did, the part that something else rejected. */
function keptParts(
  failures: readonly PatternFailure[],
  answer: Answer,
  pointer: string | undefined,
  { compare }: Case,
  mask: Mask,
  scrub: (message: string) => string,
): FailedPart[] {
  let whole: Json = null;
  if (answer.type === "value") whole = withoutParts(normalizedOrRaw(answer.value, compare), compare?.ignore);
  if (answer.type === "refusal") {
    const { name, message, data } = answer;
    whole = withoutUndefined({ name, message: message && scrub(message), data }) as Json;
  }
  const path = parsePointer(pointer ?? "") ?? [];
  if (failures.length === 0) return [failedPart({ path, actual: valueAt(whole, path) }, mask)];
  const given = answer.type === "value" && compare?.normalize ? withoutParts(answer.value, compare.ignore) : undefined;
  const store = (failure: PatternFailure): FailedPart => {
    const { actual } = failure;
    const needsCleaning = isArray(actual) || isObject(actual) || (answer.type === "refusal" && actual !== undefined);
    const part = needsCleaning ? { ...failure, actual: valueAt(whole, failure.path) ?? actual } : failure;
    const raw = valueAt(given, failure.path);
    const isAsGiven = raw === undefined || part.actual === undefined || printJson(raw) === printJson(part.actual);
    return failedPart(isAsGiven ? part : { ...part, raw }, mask);
  };
  return storedParts(failures, store, compare);
}

function toStored(
  answer: Answer,
  { compare }: Case,
  mask: Mask,
  scrub: (message: string) => string,
): StoredAnswer | undefined {
  const { secrets } = mask;
  if (answer.type === "value") return { value: mask.value(withoutParts(answer.value, compare?.ignore)) };
  if (answer.type === "bytes") return { valueBase64: secrets.base64(answer.base64) };
  if (answer.type === "skip") return { skip: secrets.text(answer.gap) };
  if (answer.type === "breakdown") return undefined;
  const { name, message } = answer;
  return { error: withoutUndefined({ name: name && secrets.text(name), message: message && scrub(message) }) };
}
