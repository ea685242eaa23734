import type { Case } from "./case.ts";
import { outcomeOf } from "./evidence/evidence.ts";
import { NO_REDACTION, type Redaction } from "./evidence/redaction.ts";
import { type Attempt, type CustomJudge, type Failure, findFailures } from "./failures.ts";
import type { Outcome, Verdict } from "./result.ts";

/** A known failure, or a skip that the suite itself permits for a case. */
export interface Excuse {
  readonly id: string;
  readonly reason: string;
  /** The failures that it covers besides a wrong answer. */
  readonly fails?: readonly ("mismatch" | "fault" | "crash" | "timeout" | "protocol")[] | undefined;
  /** Its cases fail only sometimes, so one that passes is not stale. */
  readonly flaky?: boolean | undefined;
}

export type AllowedSkip = Pick<Excuse, "id" | "reason">;

/** The one failure for which a gap excuses a case. */
export interface Pin {
  fits(outcome: Outcome): boolean;
  /** For an outcome that does not fit. */
  explain(outcome: Outcome): string;
}

/** All that verdicts rest on, besides the cases and their answers. */
export interface Rules {
  /** The gaps that cover a case. */
  covering(id: string): readonly Excuse[];
  pinOf?(id: string): Pin | undefined;
  readonly judge?: CustomJudge | undefined;
  readonly allowedSkips?: ((testCase: Case) => readonly AllowedSkip[]) | undefined;
  readonly redaction: Redaction;
}

/** A case's final verdict, with its evidence. Nothing that stores or shows it changes it. */
export interface Judgement {
  readonly outcome: Outcome;
  /** The gap that the outcome cites. */
  readonly gap?: Excuse | undefined;
}

/** What the gaps make of a case's failures. */
export interface Ruling {
  readonly verdict: Verdict;
  /** The first failure that decides the verdict. */
  readonly failure?: Failure | undefined;
  /** A conversation's failures at its other turns, in order. */
  readonly others?: readonly Failure[] | undefined;
  /** The gap that covers the failure, or that is stale. */
  readonly gap?: Excuse | undefined;
}

const PASSED: Ruling = { verdict: "pass" };

export function judgeCase(testCase: Case, attempt: Attempt, rules: Rules): Judgement {
  const ruling = applyGaps(testCase, attempt, findFailures(testCase, attempt, rules.judge), rules);
  const outcome = outcomeOf(testCase, attempt, ruling, rules);
  const pin = ruling.verdict === "gap" ? rules.pinOf?.(testCase.id) : undefined;
  // A pin may spell out what an outcome masks: a secret, a path or a short saved value.
  const unmasked = (): Outcome => outcomeOf(testCase, attempt, ruling, { ...rules, redaction: NO_REDACTION });
  if (pin === undefined || pin.fits(outcome) || pin.fits(unmasked())) return { outcome, gap: ruling.gap };
  const failures = [ruling.failure as Failure, ...(ruling.others ?? [])];
  const verdict = failures.every((each) => isAdvisory(testCase, attempt, each)) ? "advisory" : "fail";
  const { note, ...failure } = outcomeOf(testCase, attempt, { ...ruling, verdict, gap: undefined }, rules);
  const changed = rules.redaction.secrets.text(pin.explain(outcome));
  return { outcome: { ...failure, note: note === undefined ? changed : `${note} ${changed}` } };
}

/** Only a wrong answer can be, and not one that came with a stack trace. */
function isAdvisory({ level = "must" }: Case, { answers }: Attempt, { reason, turn, tolerated }: Failure): boolean {
  const answer = answers[turn];
  const hasCrashed = answer?.type === "value" && answer.crash !== undefined;
  return reason === "mismatch" && !hasCrashed && (tolerated === true || level !== "must");
}

/** A gap must cover each of the failures. */
function applyGaps(testCase: Case, attempt: Attempt, failures: readonly Failure[], rules: Rules): Ruling {
  const gaps = rules.covering(testCase.id);
  const flaky = gaps.find((gap) => gap.flaky);
  if (failures.length === 0) return gaps[0] && !flaky ? { verdict: "stale", gap: gaps[0] } : PASSED;
  const gapFor = ({ reason, turn }: Failure): Excuse | undefined => {
    const answer = attempt.answers[turn];
    if (reason === "mismatch") return flaky ?? gaps[0];
    if (answer?.type !== "skip") return gaps.find((gap) => gap.fails?.some((listed) => listed === reason));
    return [...gaps, ...(rules.allowedSkips?.(testCase) ?? [])].find(({ id }) => id === answer.gap);
  };
  const uncovered = failures.filter((each) => gapFor(each) === undefined);
  const grave = uncovered.find((each) => !isAdvisory(testCase, attempt, each));
  const failure = grave ?? uncovered[0] ?? (failures[0] as Failure);
  const others = failures.filter((each) => each !== failure).sort((a, b) => a.turn - b.turn);
  const gap = gapFor(failure);
  return { verdict: gap ? "gap" : grave ? "fail" : "advisory", failure, others, gap };
}
