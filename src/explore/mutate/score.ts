import { isInvigilError } from "../../errors.ts";
import type { Case } from "../../judge/case.ts";
import { isFailing } from "../../judge/judge.ts";
import type { Job, Sink } from "../../run/executor.ts";
import { after, restarting } from "../../subject/timer.ts";
import { type Baseline, ledgerFor } from "./baseline.ts";
import type { SubjectCopy } from "./copy.ts";
import { RunningSubject } from "./running-subject.ts";
import type { SourceFile } from "./source.ts";

export type Score =
  /** `by` is absent for a problem that no single case caused. After a hang it is only the first case left unanswered. */
  | { readonly status: "killed"; readonly by: Case | undefined; readonly hangs?: true }
  | { readonly status: "invalid"; readonly stage: "build" | "start"; readonly message: string }
  | { readonly status: "survived" };

export const jobFor = ({ suite, cases, limits }: Baseline, { subject, options }: SubjectCopy): Job => ({
  suite,
  cases,
  subject,
  options: { ...options, startTimeout: limits.startMs / 1000 },
});

const invalidAt =
  (stage: "build" | "start") =>
  (error: unknown): Score => {
    if (!isInvigilError(error)) throw error;
    return { status: "invalid", stage, message: error.message };
  };

/** Runs the suite on a changed file until a verdict worsens. The `likely` cases are asked first. */
export async function score(
  baseline: Baseline,
  copy: SubjectCopy,
  [file, text]: readonly [SourceFile, string],
  likely: readonly Case[] = [],
): Promise<Score> {
  copy.plant(file, text);
  const running = await copy
    .build(baseline.limits.buildMs)
    .then(() => RunningSubject.open(jobFor(baseline, copy)).catch(invalidAt("start")), invalidAt("build"));
  if (!(running instanceof RunningSubject)) return running;

  const ledger = ledgerFor(baseline);
  const batches = [likely, baseline.cases.filter((testCase) => !likely.includes(testCase))];
  let killed: Score | undefined;
  const kill = (how: Omit<Extract<Score, { status: "killed" }>, "status">): void => {
    killed ??= { status: "killed", ...how };
    running.stop();
  };
  const sink: Sink = {
    answered(testCase, ...rest) {
      ledger.answered(testCase, ...rest);
      if (isFailing(ledger.entries.get(testCase)?.outcome.verdict)) kill({ by: testCase });
    },
    setAside: (testCase) => kill({ by: testCase }),
  };
  // The transport's own timeout would go on to find the case to blame, at the cost of another wait and another process.
  let heard = 0;
  const silence = restarting(() => {
    const before = heard;
    heard = ledger.entries.size;
    return heard > before;
  });
  const hang = (): void => kill({ by: batches.flat().find((testCase) => !ledger.entries.has(testCase)), hangs: true });
  const cancel = after(baseline.limits.answerMs, hang, silence);
  try {
    for (const batch of batches) await running.ask(batch, sink);
  } catch (error) {
    // The transport has given up on the subject, or the suite's judge has thrown at its answer.
    if (!isInvigilError(error)) throw error;
    kill({ by: undefined });
  } finally {
    cancel();
    const { problems } = await running.close();
    if (problems.some(({ message }) => !baseline.problems.has(message))) kill({ by: undefined });
  }
  return killed ?? { status: "survived" };
}
