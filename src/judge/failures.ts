// What is wrong with a case's answers, whatever the gaps say.
import { InvigilError, isInvigilError, messageOf } from "../errors.ts";
import { type Answer, type Breakdown, isReply, type Reply } from "../subject/answer.ts";
import { callHook, MODULE_SECONDS, TOO_SLOW } from "../text/time-limit.ts";
import { type Case, turnsOf, withTolerated } from "./case.ts";
import { filledCase, saveFrom, variablesAt, variablesOf } from "./case-variables.ts";
import { NOTHING_OBSERVED, type Observation } from "./observation.ts";
import { mismatchOf, partFailures } from "./oracle.ts";
import { type Mismatch, mismatchIn, type OracleContext } from "./oracles/kind.ts";
import type { PatternFailure } from "./patterns/site.ts";
import { countAdvice, requestFailures } from "./requests.ts";
import type { ObservedRequest } from "./script.ts";

export type Reason = "mismatch" | "skip" | Breakdown["reason"];

/**
 * A suite's own judgement: true passes, and false or a mismatch fails. It never sees a skip or a breakdown.
 * `byOracle` gives what the case's oracles say. `requests` are those that reached the case's server, if it has one.
 */
export type CustomJudge = (
  testCase: Case,
  answers: readonly Reply[],
  byOracle: () => true | Mismatch,
  requests: readonly ObservedRequest[],
) => boolean | Mismatch;

/** What came of asking a case once. */
export interface Attempt extends Pick<OracleContext, "answerOf"> {
  readonly answers: readonly Answer[];
  /** For a case that had a scope. */
  readonly observed?: Observation | undefined;
}

export interface Failure extends Mismatch {
  readonly reason: Reason;
  readonly turn: number;
  /** The turn's `tolerate` accepts the answer. */
  readonly tolerated?: true | undefined;
  /** Present if the turn's oracle has a pattern for this type of answer. */
  readonly parts?: readonly PatternFailure[] | undefined;
  /** Present if what is wrong is the requests to the case's server, and not a turn's answer. */
  readonly requests?: readonly PatternFailure[] | undefined;
}

interface Context extends Pick<OracleContext, "answerOf" | "variables"> {
  readonly judge: CustomJudge | undefined;
  readonly observed: Observation;
  /** The turns whose `tolerate` has taken the place of their `expect`. */
  readonly tolerating?: ReadonlySet<number>;
}

type WrongTurn = Mismatch & Pick<Failure, "turn" | "tolerated">;

const OPENING_REFUSED = "The opening was refused, so no turn was asked.";
const REOPENING_REFUSED = "The turn after a restart is an opening. It was refused, so no further turn was asked.";

/** A conversation can fail several times: by wrong turns, and by a later skip or breakdown. A breakdown comes first. */
export function findFailures(written: Case, attempt: Attempt, judge: CustomJudge | undefined): Failure[] {
  const { answers, answerOf, observed = NOTHING_OBSERVED } = attempt;
  const variables = variablesOf(written, answers, observed);
  const testCase = variables ? filledCase(written, variables, observed) : written;
  const context: Context = { answerOf, judge, observed, variables };
  const last = answers.at(-1) as Answer;
  const lastTurn = answers.length - 1;
  const failures: Failure[] = last.type === "breakdown" ? [{ reason: last.reason, turn: lastTurn }] : [];
  // The turns before a skip or breakdown are judged too, but not by a custom judge, which only sees whole conversations.
  const findWrongTurns = (judged: Case, within: Context): WrongTurn[] =>
    (isReply(last)
      ? wholeMismatches(judged, answers as Reply[], within)
      : byOracles(judged, judge ? [] : answers.slice(0, -1), within)
    ).map((mismatch) => ({ ...mismatch, turn: mismatch.turn ?? lastTurn }));
  for (const { turn, ...mismatch } of withTolerance(testCase, context, findWrongTurns)) {
    const { expect } = turnsOf(written)[turn] ?? written;
    const parts = partFailures(expect, answers[turn] as Answer, {
      compare: written.compare,
      variables: variables && new Map(variablesAt(variables, observed, turn)),
    });
    failures.push({ ...mismatch, reason: "mismatch", turn, parts });
  }
  const requests = isReply(last) ? requestFailures(testCase, observed, variables) : [];
  if (requests.length > 0) {
    const message = countAdvice(testCase, requests, judge !== undefined) ?? mismatchIn(requests)?.message;
    failures.push({ reason: "mismatch", turn: lastTurn, requests, message });
  }
  if (last.type === "skip") failures.push({ reason: "skip", turn: lastTurn });
  return failures;
}

/**
 * The wrong turns, with those marked that `tolerate` accepts. The case is judged again with that oracle in place of
 * `expect`, since a suite's own judge has the last word on both, and may have stopped at the first wrong turn.
 */
function withTolerance(
  testCase: Case,
  context: Context,
  findWrongTurns: (testCase: Case, context: Context) => WrongTurn[],
): WrongTurn[] {
  const turns = turnsOf(testCase);
  let latest = findWrongTurns(testCase, context);
  if (latest.length === 0) return latest;
  const wrong = new Map<number, WrongTurn>();
  const tolerating = new Set<number>();
  for (;;) {
    for (const each of latest) if (!wrong.has(each.turn)) wrong.set(each.turn, each);
    const untried = latest.filter(({ turn }) => turns[turn]?.tolerate && !tolerating.has(turn));
    if (untried.length === 0) break;
    for (const { turn } of untried) tolerating.add(turn);
    const lenient = withTolerated(testCase, (turn) => tolerating.has(turn));
    latest = findWrongTurns(lenient, { ...context, tolerating });
  }
  const stillWrong = new Set(latest.map(({ turn }) => turn));
  return Array.from(wrong.values(), (each) =>
    tolerating.has(each.turn) && !stillWrong.has(each.turn) ? { ...each, tolerated: true } : each,
  );
}

/** One for each wrong turn. */
function byOracles(testCase: Case, answers: readonly Answer[], context: Context): Mismatch[] {
  const turns = turnsOf(testCase);
  const mismatches: Mismatch[] = [];
  for (const [turn, answer] of answers.entries()) {
    const variables = context.variables && variablesAt(context.variables, context.observed, turn);
    const mismatch = mismatchOf(turns[turn]?.expect, answer, testCase.compare, context.answerOf, variables);
    if (mismatch) mismatches.push({ ...mismatch, turn });
  }
  return mismatches;
}

function wholeMismatches(testCase: Case, answers: readonly Reply[], context: Context): Mismatch[] {
  const { judge, observed, variables } = context;
  // No judge can pass a conversation that a failed save cut short.
  const last = answers.length - 1;
  if (variables && !saveFrom(testCase, last, answers[last] as Reply, variables))
    return byOracles(testCase, answers, context);
  let found: Mismatch[] = [];
  const byOracle = (): true | Mismatch => {
    found = byOracles(testCase, answers, context);
    // A refused opening ends a conversation, and turns that were never asked cannot have been right.
    const unasked = answers.length <= (testCase.turns?.length ?? 0) && !context.tolerating?.has(last);
    if (unasked) return found[0] ?? { message: last === 0 ? OPENING_REFUSED : REOPENING_REFUSED, turn: last };
    return found[0] ?? true;
  };
  const outcome = judge ? askJudge(judge, testCase, answers, byOracle, observed.requests) : byOracle();
  if (outcome === true) return [];
  // A judge that agrees with the oracles on the first wrong turn is taken to agree on the rest.
  return outcome.turn === found[0]?.turn ? [outcome, ...found.slice(1)] : [outcome];
}

function askJudge(judge: CustomJudge, ...args: Parameters<CustomJudge>): true | Mismatch {
  const [testCase, answers] = args;
  const refuse = (what: string): never => {
    const message = `the suite's judge ${what}, on case ${JSON.stringify(testCase.id)}`;
    throw new InvigilError(message, { place: testCase.place?.() });
  };
  let outcome: unknown;
  try {
    outcome = callHook(judge, ...args);
  } catch (error) {
    if (isInvigilError(error)) throw error;
    refuse(`threw "${messageOf(error)}"`);
  }
  if (outcome === TOO_SLOW) return { message: `The suite's judge did not finish within ${MODULE_SECONDS} s.` };
  if (typeof outcome === "boolean") return outcome || {};
  if (typeof outcome !== "object" || outcome === null || outcome instanceof Promise) {
    return refuse(`returned ${String(outcome)}, and not true, false or a mismatch`);
  }
  const { message, pointer, turn } = outcome as Mismatch;
  return { message, pointer, turn: turn !== undefined && answers[turn] ? turn : undefined };
}
