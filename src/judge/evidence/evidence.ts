import { isArray, isObject, type Json, parsePointer, printJson, valueAt, withoutParts } from "../../json/index.ts";
import { once } from "../../once.ts";
import type { Answer } from "../../subject/answer.ts";
import { type Case, turnsOf } from "../case.ts";
import { variablesOf } from "../case-variables.ts";
import type { Attempt, Failure } from "../failures.ts";
import type { Rules, Ruling } from "../judge.ts";
import { normalizedOrRaw } from "../normalizers/normalize.ts";
import { NOTHING_OBSERVED } from "../observation.ts";
import { allowsOneAnswer, patternsIn, referencesIn } from "../oracle.ts";
import type { PatternFailure } from "../patterns/site.ts";
import type { FailedPart, FailedTurn, Outcome, StoredAnswer } from "../result.ts";
import { turnKey } from "./failure-key.ts";
import { type Mask, maskFor, valuesToMask } from "./mask.ts";
import { maskedTurn } from "./masked.ts";
import { shorten } from "./parts-key.ts";
import { storedHttp } from "./stored-http.ts";
import { failedPart, storedNormalized, storedParts, withoutUndefined } from "./stored-parts.ts";

export const PASS: Outcome = { verdict: "pass" };

/** A ruling with its evidence: what a report keeps of the case and of its answers. */
export function outcomeOf(
  testCase: Case,
  { answers, answerOf, observed = NOTHING_OBSERVED }: Attempt,
  { verdict, failure, others = [], gap }: Ruling,
  { judge, redaction }: Rules,
): Outcome {
  const turns = turnsOf(testCase);
  const { compare, http } = testCase;
  if (failure === undefined) {
    // A suite's own judge may allow any number of answers.
    const implied = !judge && turns.every(({ expect }) => allowsOneAnswer(expect, compare));
    // What a pattern lets pass may differ from run to run.
    if (implied || turns.some(({ expect }) => patternsIn(expect).length > 0))
      return gap ? { verdict, gap: gap.id } : PASS;
  }
  const variables = variablesOf(testCase, answers, observed);
  const wording = once(() => printJson(turns.flatMap(({ input = null, expect = null }) => [input, expect as Json])));
  const { secrets, scrub: scrubber, shortestSaved } = redaction;
  const mask = maskFor(valuesToMask(observed, variables), {
    isNormalized: compare?.normalize !== undefined,
    secrets,
    shortest: shortestSaved,
    withoutPaths: (text, key) => scrubber[key === "stderr" ? "stderr" : "value"](text, wording),
  });
  const scrub = (message: string): string => scrubber.message(mask.text(message), wording);
  const store = (answer: Answer | undefined): StoredAnswer | undefined => {
    if (answer === undefined || answer.type === "breakdown") return undefined;
    if (answer.type === "value") return { value: mask.value(withoutParts(answer.value, compare?.ignore)) };
    if (answer.type === "bytes") return { valueBase64: secrets.base64(answer.base64) };
    if (answer.type === "skip") return { skip: secrets.text(answer.gap) };
    const { name, message } = answer;
    return { error: withoutUndefined({ name: name && secrets.text(name), message: message && scrub(message) }) };
  };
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
  const failedTurn = ({ reason, turn, pointer, message, parts, requests, tolerated }: Failure): FailedTurn => {
    const asked = requests ? testCase : (turns[turn] ?? testCase);
    const { input, inputBase64, now, expect: shown } = maskedTurn(asked, secrets);
    if (requests) return withoutUndefined({ reason, input, inputBase64, note: message });
    const { expect } = asked;
    const [target] = referencesIn(expect);
    const answer = answers[turn] as Answer;
    const other = target === undefined ? undefined : answerOf(target);
    return withoutUndefined({
      reason,
      turn: testCase.turns && turn,
      input,
      inputBase64,
      now,
      expect: shown,
      tolerated,
      answer: parts ? undefined : store(answer),
      other: store(other),
      normalized: parts ? undefined : storedNormalized({ expect, answer, other }, compare, mask),
      failedParts: parts && keptParts(parts, answer, pointer, testCase, mask, scrub),
      fault: verdict === "fail" ? faultOf(answer, scrub) : undefined,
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
    answerKeys: judge ? answerKeysOf(testCase, answers, store, mask) : undefined,
    http: http && storedHttp(testCase, observed, wrongRequests, { variables, mask, isCutShort }),
  });
}

/** It is cut to a line only after masking, since a secret may have several. */
function faultOf(answer: Answer, scrub: (message: string) => string): string | undefined {
  if (answer.type !== "breakdown" || answer.reason !== "fault") return undefined;
  // A Python traceback names its error last.
  const text = answer.detail.trimStart().replace(/^Traceback \(most recent call last\):\r?\n(?:[ \t].*\r?\n)*/, "");
  return /.*\S/.exec(scrub(text))?.[0];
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

/**
 * Every answer of a case that failed under a suite's own judge, which names one wrong turn or part and may have stopped
 * there. Undefined where the failure itself holds all that the judge was given.
 */
function answerKeysOf(
  testCase: Case,
  answers: readonly Answer[],
  store: (answer: Answer) => StoredAnswer | undefined,
  mask: Mask,
): string[] | undefined {
  const { compare, expect, http } = testCase;
  const hasData = answers.some((answer) => answer.type === "refusal" && answer.data !== undefined);
  const isPartial = expect?.includes !== undefined || patternsIn(expect).length > 0;
  if (answers.length === 1 && !http && !isPartial && !hasData) return undefined;
  const turns = turnsOf(testCase);
  return answers.map((answer, at) => {
    if (answer.type === "breakdown") return answer.reason;
    const judged = { expect: turns[at]?.expect ?? { custom: null }, answer, other: undefined };
    const normalized = storedNormalized(judged, compare, mask);
    const key = turnKey({ expect: judged.expect, answer: store(answer), normalized }, compare, { shorten });
    if (answer.type !== "refusal" || answer.data === undefined) return key;
    return `${key} with ${turnKey({ answer: { value: mask.value(answer.data) } }, undefined, { shorten })}`;
  });
}
