import type { Case } from "../../judge/case.ts";
import { type Executor, type Job, openExecutor, type Sink } from "../../run/executor.ts";
import type { Findings } from "../../subject/subject.ts";

/** A running subject that can be stopped in the middle of a batch, without waiting to learn which case broke it. */
export class RunningSubject {
  private readonly executor: Executor;
  private readonly controller: AbortController;

  private constructor(executor: Executor, controller: AbortController) {
    this.executor = executor;
    this.controller = controller;
  }

  /** Throws if the subject won't start. The caller must `close` it. */
  static async open(job: Job): Promise<RunningSubject> {
    const controller = new AbortController();
    return new RunningSubject(
      await openExecutor({ ...job, options: { ...job.options, signal: controller.signal } }),
      controller,
    );
  }

  get hasStopped(): boolean {
    return this.controller.signal.aborted;
  }

  /** Kills the subject. No further answer reaches a sink. */
  stop(): void {
    this.controller.abort();
  }

  async ask(cases: readonly Case[], sink: Sink): Promise<void> {
    if (this.hasStopped || cases.length === 0) return;
    try {
      await this.executor.ask(cases, { ...sink, answered: (...result) => this.hasStopped || sink.answered(...result) });
    } catch (error) {
      if (!this.hasStopped) throw error;
    }
  }

  close(): Promise<Findings> {
    return this.executor.close();
  }
}
