import { isInvigilError } from "../../errors.ts";
import type { Case } from "../../judge/case.ts";
import type { Sink } from "../../run/executor.ts";
import { after, restarting } from "../../subject/timer.ts";
import { type Baseline, jobFor, ledgerFor } from "./baseline.ts";
import type { SubjectCopy } from "./copy.ts";
import { RunningSubject } from "./running-subject.ts";
import type { SourceFile } from "./source.ts";

/** `by` is absent for a problem that no single case caused. */
export type Kill = { readonly status: "killed"; readonly by: Case | undefined; readonly hangs: boolean };

export type Score =
  | Kill
  | { readonly status: "invalid"; readonly stage: "build" | "start"; readonly message: string }
  | { readonly status: "survived" };

const invalidAt =
  (stage: "build" | "start") =>
  (error: unknown): Score => {
    if (!isInvigilError(error)) throw error;
    return { status: "invalid", stage, message: error.message };
  };

/** Runs the suite on a changed file until a verdict worsens. The `likely` cases are asked first, one by one. */
export async function score(
  baseline: Baseline,
  copy: SubjectCopy,
  [file, text]: readonly [SourceFile, string],
  likely: readonly Case[] = [],
): Promise<Score> {
  copy.plant(file, text);
  const unbuilt = await copy.build(baseline.limits.buildMs).catch(invalidAt("build"));
  if (unbuilt) return unbuilt;
  const singly = (cases: readonly Case[]): Case[][] => cases.map((testCase) => [testCase]);
  const rest = baseline.cases.filter((testCase) => !likely.includes(testCase));
  const answered = new Set<Case>();
  const first = await runBatches(baseline, copy, [...singly(likely), rest], answered);
  if (first.status !== "killed" || !first.hangs) return first;
  // A wrong answer may have been lost in the subject's buffer, or the machine may have stalled.
  const unanswered = [...likely, ...rest].filter((testCase) => !answered.has(testCase));
  return runBatches(baseline, copy, [[...answered], ...singly(unanswered)]);
}

/** Starts the subject, and asks one batch after another. Each case that gets an answer is added to `answered`. */
export async function runBatches(
  baseline: Baseline,
  copy: SubjectCopy,
  batches: Iterable<readonly Case[]>,
  answered: Set<Case> = new Set(),
): Promise<Score> {
  const job = jobFor(baseline, copy, { startTimeout: baseline.limits.startMs / 1000 });
  const running = await RunningSubject.open(job).catch(invalidAt("start"));
  if (!(running instanceof RunningSubject)) return running;

  const ledger = ledgerFor(baseline, copy);
  let killed: Score | undefined;
  const kill = (by: Case | undefined, hangs = false): void => {
    killed ??= { status: "killed", by, hangs };
    running.stop();
  };
  let hasHeard = false;
  const sink: Sink = {
    answered(testCase, ...rest) {
      hasHeard = true;
      answered.add(testCase);
      ledger.answered(testCase, ...rest);
      if (ledger.failing > 0) kill(testCase);
    },
    setAside: (testCase) => kill(testCase),
  };
  // The transport's own timeout is the user's, which is far longer than a mutant that loops deserves.
  const silence = restarting(() => {
    const before = hasHeard;
    hasHeard = false;
    return before;
  });
  let asking: readonly Case[] = [];
  const cancel = after(
    baseline.limits.answerMs,
    () => kill(asking.length === 1 ? asking[0] : undefined, true),
    silence,
  );
  try {
    for (asking of batches) await running.ask(asking, sink);
  } catch (error) {
    // The transport has given up on the subject, or the suite's judge has thrown at its answer.
    if (!isInvigilError(error)) throw error;
    kill(undefined);
  } finally {
    cancel();
    const { problems } = await running.close();
    if (problems.some(({ message }) => !baseline.problems.has(message))) kill(undefined);
  }
  return killed ?? { status: "survived" };
}
