import type { Case } from "../../judge/case.ts";
import { type Executor, type Job, openExecutor, type Sink } from "../../run/executor.ts";
import { after, restarting } from "../../subject/timer.ts";

/** A running subject that can be stopped in the middle of a batch, without waiting to learn which case broke it. */
export interface RunningSubject extends Pick<Executor, "close"> {
  readonly hasStopped: boolean;
  /** Kills the subject. No further answer reaches a sink. */
  stop(): void;
  ask(cases: readonly Case[], sink: Sink): Promise<void>;
}

/** Throws if the subject won't start. The caller must `close` it. */
export async function openStoppable(job: Job): Promise<RunningSubject> {
  const controller = new AbortController();
  const { signal } = controller;
  const executor = await openExecutor({ ...job, options: { ...job.options, signal } });
  return {
    get hasStopped() {
      return signal.aborted;
    },
    stop: () => controller.abort(),
    async ask(cases, sink) {
      if (signal.aborted || cases.length === 0) return;
      try {
        await executor.ask(cases, { ...sink, answered: (...result) => signal.aborted || sink.answered(...result) });
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    },
    close: () => executor.close(),
  };
}

/**
 * Calls `onSilence` once nothing has been `heard` for this long. The transport's own timeout is the user's, which is far
 * longer than a mutant that loops deserves.
 */
export function watchSilence(ms: number, onSilence: () => void): { heard(): void; cancel(): void } {
  let hasHeard = false;
  const clock = restarting(() => {
    const before = hasHeard;
    hasHeard = false;
    return before;
  });
  const heard = (): void => {
    hasHeard = true;
  };
  return { heard, cancel: after(ms, onSilence, clock) };
}
