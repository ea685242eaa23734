import { InvigilError, isInvigilError } from "../../errors.ts";
import type { Covering } from "../../gaps/matching.ts";
import type { Case } from "../../judge/case.ts";
import { isFailing } from "../../judge/result.ts";
import { execute } from "../../run/executor.ts";
import { judgeInto, rulesFor } from "../../run/judging.ts";
import { Ledger } from "../../run/ledger.ts";
import { type Answer, detailIn } from "../../subject/answer.ts";
import type { ConnectOptions, Findings } from "../../subject/subject.ts";
import type { Suite } from "../../suite/suite.ts";
import type { CopyFailure } from "./copy/wider-folder.ts";
import { openStoppable, type RunningSubject } from "./running-subject.ts";
import type { Copier, SubjectCopy } from "./subject-copy.ts";

/** What a mutant is held to. */
export interface Standard {
  readonly suite: Suite;
  readonly covering: Covering;
}

/** How the unchanged subject behaves. */
export interface Baseline extends Standard {
  /** The cases whose verdict can worsen. */
  readonly cases: readonly Case[];
  /** Those of them that pass, with the answers. */
  readonly passing: ReadonlyMap<Case, readonly Answer[]>;
  /** How many cases were left out since they fail already, or break the subject down. */
  readonly failing: number;
  /** Those that were left out since they failed in one run and not in another. */
  readonly unstable: readonly Case[];
  /** The messages of problems that it has already. */
  readonly problems: ReadonlySet<string>;
  /** How long a mutant may take to build, to start and to give its next answer. */
  readonly limits: { readonly buildMs: number; readonly startMs: number; readonly answerMs: number };
  /** Whether it passes a case that is the only one asked in a process. */
  passesAlone(testCase: Case): Promise<boolean>;
}

/** A mutant may be this many times slower than the original. The margins absorb a busy machine. */
const SLOWER = 10;
const MARGINS = { buildMs: 60_000, startMs: 3000, answerMs: 500 };

export const inSuiteOrder = ({ suite: { byId } }: Standard, cases: readonly Case[]): Case[] =>
  cases.toSorted((a, b) => (byId.positionOf(a.id) as number) - (byId.positionOf(b.id) as number));

/** Starts the subject in a tidy copy. Throws if it won't start. */
export function startIn(
  { suite, cases }: Baseline,
  copy: SubjectCopy,
  limits: ConnectOptions,
): Promise<RunningSubject> {
  copy.tidy();
  return openStoppable({ suite, cases, subject: copy.subject, options: { ...copy.options, ...limits } });
}

interface Trial extends Pick<Findings, "problems"> {
  readonly ledger: Ledger;
  readonly strict: boolean | undefined;
  readonly times: Baseline["limits"];
}

async function runUnchanged(standard: Standard, cases: readonly Case[], copy: SubjectCopy): Promise<Trial> {
  let last = performance.now();
  const lap = (): number => {
    const start = last;
    last = performance.now();
    return last - start;
  };
  const ledger = new Ledger(standard.suite, true);
  const judge = judgeInto(ledger, rulesFor(standard.suite, copy.subject, standard.covering));
  const times = { buildMs: 0, startMs: 0, answerMs: 0 };
  await copy.build();
  copy.tidy();
  times.buildMs = lap();
  const { problems } = await execute({ ...copy, suite: standard.suite, cases }, async ({ ask, plan }) => {
    times.startMs = lap();
    const asked = await ask(cases, {
      answered(...result) {
        times.answerMs = Math.max(times.answerMs, lap());
        judge.answered(...result);
      },
    });
    if (asked === 0) throw plan.nothingAsked(cases);
  });
  return { ledger, problems, times, strict: copy.options.strict };
}

function canWorsen({ ledger, strict }: Trial, testCase: Case): boolean {
  const outcome = ledger.outcomeOf(testCase);
  return (
    outcome !== undefined &&
    !isFailing(outcome.verdict, strict) &&
    ledger.answersOf(testCase).at(-1)?.type !== "breakdown"
  );
}

export interface Copying {
  readonly makeCopy: Copier;
  /** For more than was last copied, if a copy of that may not fail in this way. */
  widen(failure: CopyFailure): Copier | undefined;
  warn(message: string): void;
}

/** The first copy of the subject, its run of the suite, and the way to more copies like it. */
export interface Original {
  readonly copy: SubjectCopy;
  readonly trial: Trial;
  readonly makeCopy: Copier;
}

function inCopy(error: unknown): never {
  if (!isInvigilError(error)) throw error;
  const { message, hint = "A relative path finds nothing that lies outside both that folder and its repository." } =
    error;
  throw new InvigilError(`in an unchanged copy of the subject's folder: ${message}`, { hint });
}

/** Runs the suite in a copy of the subject's folder, or of more than that if the subject passes more cases there. */
export async function runOriginal(standard: Standard, cases: readonly Case[], copying: Copying): Promise<Original> {
  const attempt = async (makeCopy: Copier) => {
    const copy = makeCopy();
    try {
      const trial = await runUnchanged(standard, cases, copy);
      const failed = cases.filter((testCase) => trial.ledger.outcomeOf(testCase)?.verdict !== "pass");
      const text = failed.flatMap((testCase) => trial.ledger.answersOf(testCase).map(errorTextOf)).join("\n");
      return { original: { copy, trial, makeCopy }, passed: cases.length - failed.length, text };
    } catch (error) {
      if (!isInvigilError(error)) throw error;
      return { error, passed: -1, text: error.message };
    }
  };
  let best = await attempt(copying.makeCopy);
  try {
    for (let last = best; ; ) {
      const wider = copying.widen({ passesNothing: last.passed <= 0, text: last.text });
      if (!wider) break;
      last = await attempt(wider);
      // If neither starts, the later error is about what is still missing.
      if (last.passed > best.passed || best.error) best = last;
    }
  } catch (error) {
    if (!isInvigilError(error)) throw error;
    copying.warn(`the subject may need files beside its folder, but ${error.message}`);
  }
  return best.original ?? inCopy(best.error);
}

const errorTextOf = (answer: Answer): string =>
  answer.type === "breakdown" ? answer.detail : answer.type === "refusal" ? (answer.message ?? "") : "";

/**
 * Runs the suite in the other copies at once, as mutants will run. A case that fails by chance, or when copies get in
 * each other's way, or in the suite's own order, would otherwise kill mutants that it cannot see.
 */
export async function measureBaseline(
  standard: Standard,
  selected: readonly Case[],
  first: Trial,
  copies: readonly SubjectCopy[],
): Promise<Omit<Baseline, "passesAlone">> {
  const { ledger } = first;
  const asked = selected.filter((testCase) => ledger.outcomeOf(testCase));
  const sound = asked.filter((testCase) => canWorsen(first, testCase));
  const again = await Promise.allSettled(
    sound.length > 0 ? copies.map((copy) => runUnchanged(standard, inSuiteOrder(standard, sound), copy)) : [],
  );
  const others = again.map((each) => (each.status === "fulfilled" ? each.value : inCopy(each.reason)));
  const isStable = (testCase: Case): boolean => others.every((trial) => canWorsen(trial, testCase));
  const cases = sound.filter(isStable);
  const passing = new Map(
    cases
      .filter((testCase) => ledger.outcomeOf(testCase)?.verdict === "pass")
      .map((testCase) => [testCase, ledger.answersOf(testCase)] as const),
  );
  if (passing.size === 0) {
    const detail = asked.map((testCase) => detailIn(ledger.answersOf(testCase))).find(Boolean);
    throw new InvigilError(`an unchanged copy of the subject passes no case${detail ? `\n${detail}` : ""}`, {
      hint: "invigil run shows whether it passes in its own folder.",
    });
  }
  const limit = (key: keyof typeof MARGINS): number =>
    MARGINS[key] + SLOWER * Math.max(...others.map(({ times }) => times[key]));
  return {
    ...standard,
    cases,
    passing,
    failing: asked.length - sound.length,
    unstable: sound.filter((testCase) => !isStable(testCase)),
    problems: new Set([first, ...others].flatMap(({ problems }) => problems.map(({ message }) => message))),
    limits: { buildMs: limit("buildMs"), startMs: limit("startMs"), answerMs: limit("answerMs") },
  };
}
