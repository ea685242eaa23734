import { isInvigilError } from "../../errors.ts";
import type { Answers } from "../../explore/answers.ts";
import type { Case } from "../../judge/case.ts";
import type { Breakdown } from "../../subject/answer.ts";
import { type Baseline, startIn } from "./baseline.ts";
import type { RunningSubject } from "./running-subject.ts";
import type { SubjectCopy } from "./subject-copy.ts";

/** The crash, hang or broken protocol with which the answers end, if they do. */
export function endOfProcess(answers: Answers): Breakdown | undefined {
  const last = answers.at(-1);
  return last?.type === "breakdown" && last.reason !== "fault" ? last : undefined;
}

/** Asks one copy generated cases, a batch at a time. It starts the subject whenever that is needed. */
export class Asker {
  /** Batches that a crash or a hang has ended. */
  readonly breakdowns = { crashes: 0, timeouts: 0 };
  private readonly baseline: Baseline;
  private readonly copy: SubjectCopy;
  private running: RunningSubject | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(baseline: Baseline, copy: SubjectCopy) {
    this.baseline = baseline;
    this.copy = copy;
  }

  /** The first crash or hang ends a batch, since each costs a process. The cases after it get no answer. */
  ask(cases: readonly Case[]): Promise<Map<Case, Answers>> {
    return this.inTurn(() => this.askNow(cases));
  }

  /** Asks in a process that has no other batch, before or after. */
  askAfresh(cases: readonly Case[]): Promise<Map<Case, Answers>> {
    return this.inTurn(async () => {
      await this.closeNow();
      return this.askNow(cases).finally(() => this.closeNow());
    });
  }

  /** Ends the subject's process. A later batch gets a fresh one. */
  close(): Promise<void> {
    return this.inTurn(() => this.closeNow());
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private async closeNow(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    running?.stop();
    await running?.close();
  }

  private async askNow(cases: readonly Case[]): Promise<Map<Case, Answers>> {
    const all = new Map<Case, Answers>();
    if (cases.length === 0) return all;
    const timeout = this.baseline.limits.answerMs / 1000;
    this.running ??= await startIn(this.baseline, this.copy, { timeout });
    const { running } = this;
    try {
      await running.ask(cases, {
        answered: (testCase, { answers }) => {
          all.set(testCase, answers);
          const end = endOfProcess(answers);
          if (!end) return;
          this.breakdowns[end.reason === "timeout" ? "timeouts" : "crashes"]++;
          running.stop();
        },
      });
    } catch (error) {
      // The transport has taken a hang for a missing flush.
      if (!isInvigilError(error)) throw error;
      this.breakdowns.timeouts++;
      running.stop();
    }
    if (running.hasStopped) await this.closeNow();
    return all;
  }
}
