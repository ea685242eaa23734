import { isInvigilError } from "../../errors.ts";
import type { Case } from "../../judge/case.ts";
import type { Attempt } from "../../judge/failures.ts";
import { judgeCase } from "../../judge/judge.ts";
import { isFailing } from "../../judge/result.ts";
import type { Sink } from "../../run/executor.ts";
import { rulesFor } from "../../run/judging.ts";
import { transportOf } from "../../subject/connect.ts";
import { type Baseline, inSuiteOrder, startIn } from "./baseline.ts";
import { watchSilence } from "./running-subject.ts";
import type { SourceFile } from "./source.ts";
import type { SubjectCopy } from "./subject-copy.ts";

/** `by` is absent for a problem that no single case caused. */
export type Kill = { readonly status: "killed"; readonly by: Case | undefined; readonly hangs: boolean };

export type Score =
  | Kill
  | { readonly status: "invalid"; readonly stage: "build" | "start"; readonly message: string }
  | { readonly status: "survived" }
  | typeof NOT_COVERED;

/** No case runs the mutant's code. */
export const NOT_COVERED = { status: "not-covered" } as const;

/** Whether the suite passes with the mutant in place. */
export const isUnnoticed = (score: Score | undefined): boolean =>
  score?.status === "survived" || score?.status === "not-covered";

/** A mutant that fails this many runs in a row is killed, even if no two of them fail alike. */
const MOST_RUNS = 4;

const invalidAt =
  (stage: "build" | "start") =>
  (error: unknown): Score => {
    if (!isInvigilError(error)) throw error;
    return { status: "invalid", stage, message: error.message };
  };

/** Adds `passesAlone`, which asks the `original` each case at most once, and starts one process at a time. */
export function withLoneRuns(measured: Omit<Baseline, "passesAlone">, original: SubjectCopy): Baseline {
  const known = new Map<Case, Promise<boolean>>();
  let last = Promise.resolve(true);
  const baseline: Baseline = {
    ...measured,
    passesAlone(testCase) {
      if (!known.has(testCase)) {
        last = last.then(() => passesIn(baseline, original, [[testCase]]));
        known.set(testCase, last);
      }
      return known.get(testCase) as Promise<boolean>;
    },
  };
  return baseline;
}

/**
 * Runs the suite on a changed file until a verdict worsens. The `likely` cases are asked first, one by one.
 * A failure may be chance, so it counts only if it comes back in a fresh process. A pass counts only in the suite's own order.
 * What a shared process has `seen` saves the first run if it comes back.
 */
export async function score(
  baseline: Baseline,
  copy: SubjectCopy,
  [file, text]: readonly [SourceFile, string],
  likely: readonly Case[] = [],
  seen?: Score,
): Promise<Score> {
  copy.plant(file, text);
  const unbuilt = await copy.build(baseline.limits.buildMs).catch(invalidAt("build"));
  if (unbuilt) return unbuilt;
  const singly = (cases: readonly Case[]): Case[][] => cases.map((testCase) => [testCase]);
  const rest = baseline.cases.filter((testCase) => !likely.includes(testCase));
  const answered = new Set<Case>();
  // A case that others are compared with is asked in each of their batches, and might then meet what it left behind.
  const batches = baseline.suite.referenced.size > 0 ? [[...likely, ...rest]] : [...singly(likely), rest];
  const runAll = (): Promise<Score> => runBatches(baseline, copy, batches, answered);
  const runInOrder = (): Promise<Score> =>
    runBatches(baseline, copy, [inSuiteOrder(baseline, baseline.cases)], answered);
  // A wrong answer may have been lost in the subject's buffer, or the machine may have stalled.
  const runSlowly = (): Promise<Score> => {
    const unanswered = [...likely, ...rest].filter((testCase) => !answered.has(testCase));
    return runBatches(baseline, copy, [[...answered], ...singly(unanswered)]);
  };
  // A case that needs those before it fails alone with any mutant.
  const killAlone = async (by: Case | undefined): Promise<Kill | undefined> => {
    if (!by || !(await baseline.passesAlone(by))) return undefined;
    const alone = await runBatches(baseline, copy, [[by]]);
    return alone.status === "killed" ? { ...alone, by } : undefined;
  };
  const suspect = seen?.status === "killed" ? seen.by : undefined;
  const confirmed = await killAlone(suspect);
  if (confirmed) return confirmed;
  let result: Score = seen && !suspect ? seen : await runAll();
  if (result.status === "survived" && transportOf(copy.subject).processPerCase) return result;
  for (let runs = 1; runs < MOST_RUNS; runs++) {
    const doubted: Score = result;
    const { by, hangs } = doubted.status === "killed" ? doubted : { by: undefined, hangs: false };
    const alone = await killAlone(by);
    if (alone) return alone;
    // The mutant may fail that case only after others, which counts if a plain run of the suite would show it.
    const seeksCase: boolean = hangs && !by && runs === 1;
    result = await (seeksCase ? runSlowly() : runInOrder());
    if (!seeksCase && (result.status === "survived" || isAlike(doubted, result))) break;
  }
  return result;
}

const isAlike = (a: Score, b: Score): boolean =>
  a.status === "killed" && b.status === "killed" ? (a.hangs && b.hangs) || a.by === b.by : a.status === b.status;

/** Whether a mutant fails a case that the original does not. */
export type Worsens = (testCase: Case, attempt: Attempt) => boolean;

export function worseningIn({ suite, covering }: Baseline, { subject, options }: SubjectCopy): Worsens {
  const rules = rulesFor(suite, subject, covering);
  return (testCase, attempt) => isFailing(judgeCase(testCase, attempt, rules).outcome.verdict, options.strict);
}

/** Starts the subject, and asks one batch after another. Each case that gets an answer is added to `answered`. */
export async function runBatches(
  baseline: Baseline,
  copy: SubjectCopy,
  batches: Iterable<readonly Case[]>,
  answered: Set<Case> = new Set(),
): Promise<Score> {
  const startTimeout = baseline.limits.startMs / 1000;
  const running = await startIn(baseline, copy, { startTimeout }).catch(invalidAt("start"));
  if ("status" in running) return running;

  const worsens = worseningIn(baseline, copy);
  let killed: Score | undefined;
  const kill = (by: Case | undefined, hangs = false): void => {
    killed ??= { status: "killed", by, hangs };
    running.stop();
  };
  let asking: readonly Case[] = [];
  const silence = watchSilence(baseline.limits.answerMs, () => kill(asking.length === 1 ? asking[0] : undefined, true));
  const sink: Sink = {
    answered(testCase, attempt) {
      silence.heard();
      answered.add(testCase);
      if (worsens(testCase, attempt)) kill(testCase);
    },
    setAside: (testCase) => kill(testCase),
  };
  try {
    for (asking of batches) await running.ask(asking, sink);
  } catch (error) {
    // The transport has given up on the subject, or the suite's judge has thrown at its answer.
    if (!isInvigilError(error)) throw error;
    kill(undefined);
  } finally {
    silence.cancel();
    const { problems } = await running.close();
    if (problems.some(({ message }) => !baseline.problems.has(message))) kill(undefined);
  }
  return killed ?? { status: "survived" };
}

/** Whether the copy, as it is, gets through the batches in a fresh process. */
export const passesIn = async (
  baseline: Baseline,
  copy: SubjectCopy,
  batches: Iterable<readonly Case[]>,
): Promise<boolean> => (await runBatches(baseline, copy, batches)).status === "survived";
