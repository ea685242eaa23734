import { InvigilError, isInvigilError, messageOf } from "../errors.ts";
import { type Answer, type Breakdown, isReply, type Reply } from "../subject/answer.ts";
import { type Case, turnsOf } from "./case.ts";
import type { Gap } from "./gaps.ts";
import { mismatchOf } from "./oracle.ts";
import type { Mismatch, OracleContext } from "./oracles/kind.ts";

export const VERDICTS = ["pass", "fail", "gap", "stale", "unclaimed", "disabled"] as const;
export type Verdict = (typeof VERDICTS)[number];
/** The verdicts that fail a run. */
export const isFailing = (verdict: Verdict | undefined): boolean => verdict === "fail" || verdict === "stale";
export type Reason = "mismatch" | "skip" | Breakdown["reason"];

/**
 * A suite's own judgement: true passes, and false or a mismatch fails. It never sees a skip or a breakdown.
 * `byOracle` gives what the case's oracles say.
 */
export type CustomJudge = (
  testCase: Case,
  answers: readonly Reply[],
  byOracle: () => true | Mismatch,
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
}

export interface Judgement {
  readonly verdict: Verdict;
  readonly failure?: Failure | undefined;
  /** The gap that covers the failure, or that is stale. */
  readonly gap?: Gap | AllowedSkip | undefined;
}

const PASS: Judgement = { verdict: "pass" };

export function judgeCase(testCase: Case, answers: readonly Answer[], rules: Rules): Judgement {
  const gaps = rules.covering(testCase.id);
  const last = answers.at(-1) as Answer;
  const turn = answers.length - 1;
  const failures: Judgement[] = [];
  const addFailure = (failure: Failure, gap: Judgement["gap"]): void => {
    failures.push({ verdict: gap ? "gap" : "fail", failure, gap });
  };

  // A conversation can fail twice: by a wrong turn, and by a later skip or breakdown. A gap must cover each.
  if (last.type === "breakdown") {
    const { reason } = last;
    addFailure(
      { reason, turn },
      gaps.find((gap) => gap.fails?.some((listed) => listed === reason)),
    );
  }
  const mismatch = isReply(last)
    ? wholeMismatch(testCase, answers as Reply[], rules)
    : earlyMismatch(testCase, answers, rules);
  if (mismatch) addFailure({ ...mismatch, reason: "mismatch", turn: mismatch.turn ?? turn }, gaps[0]);
  if (last.type === "skip") {
    const cited = [...gaps, ...(rules.allowedSkips?.(testCase) ?? [])].find(({ id }) => id === last.gap);
    addFailure({ reason: "skip", turn }, cited);
  }

  const [first] = failures;
  if (first) return failures.find(({ verdict }) => verdict === "fail") ?? first;
  return gaps[0] ? { verdict: "stale", gap: gaps[0] } : PASS;
}

function byOracles(testCase: Case, answers: readonly Answer[], rules: Rules): Mismatch | undefined {
  const turns = turnsOf(testCase);
  for (const [turn, answer] of answers.entries()) {
    const mismatch = mismatchOf(turns[turn]?.expect, answer, testCase.compare, rules.answerOf);
    if (mismatch) return { ...mismatch, turn };
  }
  return undefined;
}

/** Judges the turns before a skip or breakdown. Not with a custom judge, which only sees whole conversations. */
function earlyMismatch(testCase: Case, answers: readonly Answer[], rules: Rules): Mismatch | undefined {
  return rules.judge ? undefined : byOracles(testCase, answers.slice(0, -1), rules);
}

function wholeMismatch(testCase: Case, answers: readonly Reply[], rules: Rules): Mismatch | undefined {
  const byOracle = (): true | Mismatch => {
    const mismatch = byOracles(testCase, answers, rules);
    // A refused opening ends a conversation, and turns that were never asked cannot have been right.
    const unasked = answers.length <= (testCase.turns?.length ?? 0);
    return mismatch ?? (unasked ? { message: "The opening was refused, so no turn was asked.", turn: 0 } : true);
  };
  const outcome = rules.judge ? askJudge(rules.judge, testCase, answers, byOracle) : byOracle();
  return outcome === true ? undefined : outcome;
}

function askJudge(judge: CustomJudge, ...args: Parameters<CustomJudge>): true | Mismatch {
  const [testCase, answers] = args;
  const refuse = (what: string): never => {
    const message = `the suite's judge ${what}, on case ${JSON.stringify(testCase.id)}`;
    throw new InvigilError(message, { place: testCase.place?.() });
  };
  let outcome: unknown;
  try {
    outcome = judge(...args);
  } catch (error) {
    if (isInvigilError(error)) throw error;
    refuse(`threw "${messageOf(error)}"`);
  }
  if (typeof outcome === "boolean") return outcome || {};
  if (typeof outcome !== "object" || outcome === null || outcome instanceof Promise) {
    return refuse(`returned ${String(outcome)}, and not true, false or a mismatch`);
  }
  const { message, pointer, turn } = outcome as Mismatch;
  return { message, pointer, turn: turn !== undefined && answers[turn] ? turn : undefined };
}
