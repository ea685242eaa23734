import { InvigilError, isInvigilError, messageOf } from "../errors.ts";
import { type Answer, type Breakdown, isReply, type Reply } from "../subject/answer.ts";
import { MODULE_SECONDS, TOO_SLOW, withinSeconds } from "../text/time-limit.ts";
import { type Case, turnsOf } from "./case.ts";
import { filledCase, saveFrom, variablesOf } from "./case-variables.ts";
import type { Gap } from "./gaps.ts";
import { NOTHING_OBSERVED, type Observation } from "./observation.ts";
import { mismatchOf } from "./oracle.ts";
import { type Mismatch, mismatchIn, type OracleContext } from "./oracles/kind.ts";
import type { PatternFailure } from "./patterns/match.ts";
import type { Variables } from "./patterns/variables.ts";
import { countAdvice, requestFailures } from "./requests.ts";
import type { ObservedRequest } from "./script.ts";

export const VERDICTS = ["pass", "fail", "gap", "stale", "unclaimed", "disabled"] as const;
export type Verdict = (typeof VERDICTS)[number];
/** The verdicts that fail a run. */
export const isFailing = (verdict: Verdict | undefined): boolean => verdict === "fail" || verdict === "stale";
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

/** A skip that the suite itself permits for a case. */
export interface AllowedSkip {
  readonly id: string;
  readonly reason: string;
}

export interface Rules extends Pick<OracleContext, "answerOf"> {
  covering(id: string): readonly Gap[];
  readonly judge?: CustomJudge | undefined;
  readonly allowedSkips?: ((testCase: Case) => readonly AllowedSkip[]) | undefined;
}

export interface Failure extends Mismatch {
  readonly reason: Reason;
  readonly turn: number;
  /** Present if what is wrong is the requests to the case's server, and not a turn's answer. */
  readonly requests?: readonly PatternFailure[] | undefined;
}

/** The rules, with what belongs to the attempt that is being judged. */
interface Context extends Rules {
  readonly observed: Observation;
  readonly variables: Variables | undefined;
}

export interface Judgement {
  readonly verdict: Verdict;
  readonly failure?: Failure | undefined;
  /** A conversation's failures at its other turns, in order. */
  readonly others?: readonly Failure[] | undefined;
  /** The gap that covers the failure, or that is stale. */
  readonly gap?: Gap | AllowedSkip | undefined;
}

const OPENING_REFUSED = "The opening was refused, so no turn was asked.";
const REOPENING_REFUSED = "The turn after a restart is an opening. It was refused, so no further turn was asked.";

const PASS: Judgement = { verdict: "pass" };

export function judgeCase(
  written: Case,
  answers: readonly Answer[],
  given: Rules,
  observed: Observation = NOTHING_OBSERVED,
): Judgement {
  const variables = variablesOf(written, answers, observed);
  const testCase = variables ? filledCase(written, variables) : written;
  // Named one by one: a spread that adds members takes as long as the rest of judging a small case.
  const { covering, answerOf, judge, allowedSkips } = given;
  const rules: Context = { covering, answerOf, judge, allowedSkips, observed, variables };
  const gaps = rules.covering(testCase.id);
  const last = answers.at(-1) as Answer;
  const turn = answers.length - 1;
  const flaky = gaps.find((gap) => gap.flaky);
  const failures: (Judgement & { readonly failure: Failure })[] = [];
  const addFailure = (failure: Failure, gap: Judgement["gap"]): void => {
    failures.push({ verdict: gap ? "gap" : "fail", failure, gap });
  };

  // A conversation can fail several times: by wrong turns, and by a later skip or breakdown. A gap must cover each.
  if (last.type === "breakdown") {
    const { reason } = last;
    addFailure(
      { reason, turn },
      gaps.find((gap) => gap.fails?.some((listed) => listed === reason)),
    );
  }
  const mismatches = isReply(last)
    ? wholeMismatches(testCase, answers as Reply[], rules)
    : earlyMismatches(testCase, answers, rules);
  for (const mismatch of mismatches)
    addFailure({ ...mismatch, reason: "mismatch", turn: mismatch.turn ?? turn }, flaky ?? gaps[0]);
  const requests = isReply(last) ? requestFailures(testCase, observed, variables) : [];
  if (requests.length > 0) {
    const message = countAdvice(testCase, requests, judge !== undefined) ?? mismatchIn(requests)?.message;
    addFailure({ reason: "mismatch", turn, requests, message }, flaky ?? gaps[0]);
  }
  if (last.type === "skip") {
    const cited = [...gaps, ...(rules.allowedSkips?.(testCase) ?? [])].find(({ id }) => id === last.gap);
    addFailure({ reason: "skip", turn }, cited);
  }

  const main = failures.find(({ verdict }) => verdict === "fail") ?? failures[0];
  if (main === undefined) return gaps[0] && !flaky ? { verdict: "stale", gap: gaps[0] } : PASS;
  if (failures.length === 1) return main;
  const others = failures.filter((each) => each !== main).map(({ failure }) => failure);
  return { ...main, others: others.sort((a, b) => a.turn - b.turn) };
}

/** One for each wrong turn. */
function byOracles(testCase: Case, answers: readonly Answer[], rules: Context): Mismatch[] {
  const turns = turnsOf(testCase);
  const mismatches: Mismatch[] = [];
  for (const [turn, answer] of answers.entries()) {
    const mismatch = mismatchOf(turns[turn]?.expect, answer, testCase.compare, rules.answerOf, rules.variables);
    if (mismatch) mismatches.push({ ...mismatch, turn });
  }
  return mismatches;
}

/** Judges the turns before a skip or breakdown. Not with a custom judge, which only sees whole conversations. */
function earlyMismatches(testCase: Case, answers: readonly Answer[], rules: Context): Mismatch[] {
  return rules.judge ? [] : byOracles(testCase, answers.slice(0, -1), rules);
}

function wholeMismatches(testCase: Case, answers: readonly Reply[], rules: Context): Mismatch[] {
  const { judge, observed, variables } = rules;
  // No judge can pass a conversation that a failed save cut short.
  const last = answers.length - 1;
  if (variables && !saveFrom(testCase, last, answers[last] as Reply, variables))
    return byOracles(testCase, answers, rules);
  let found: Mismatch[] = [];
  const byOracle = (): true | Mismatch => {
    found = byOracles(testCase, answers, rules);
    // A refused opening ends a conversation, and turns that were never asked cannot have been right.
    const unasked = answers.length <= (testCase.turns?.length ?? 0);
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
    outcome = withinSeconds(MODULE_SECONDS, () => judge(...args));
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
