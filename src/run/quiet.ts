import { addAbortListener } from "node:events";

/** Each holds a port or two, and what its server has been sent. */
const MOST_LISTENING = 512;

/** The cases that have their answers, while their servers listen for late requests and the run goes on. */
export class QuietCases {
  /** With the way to give each up. */
  private readonly waiting = new Map<Promise<unknown>, () => void>();
  private failure: { readonly error: unknown } | undefined;

  /** `settled` judges a case once its time has passed. After `cancel` it must end at once. */
  add(settled: Promise<void>, cancel: () => void): void {
    const ended = settled
      .catch((error: unknown) => {
        this.failure ??= { error };
        this.cancel();
      })
      .finally(() => this.waiting.delete(ended));
    this.waiting.set(ended, cancel);
  }

  /** Hands the tasks to `ask`, in several parts if too many come to wait at once, and returns when all are settled. */
  async askAll<T>(tasks: Iterable<T>, ask: (some: Iterable<T>) => Promise<void>, signal?: AbortSignal): Promise<void> {
    const source = tasks[Symbol.iterator]();
    const abort = signal && addAbortListener(signal, () => this.cancel());
    let [isDone, isPaused] = [false, false];
    const next = (): IteratorResult<T> => {
      isPaused ||= this.failure !== undefined || this.waiting.size >= MOST_LISTENING;
      if (isPaused) return { done: true, value: undefined };
      const result = source.next();
      isDone = result.done === true;
      return result;
    };
    try {
      while (!isDone) {
        isPaused = false;
        await ask({ [Symbol.iterator]: () => ({ next }) });
        signal?.throwIfAborted();
        await Promise.all(this.waiting.keys());
        if (this.failure) throw this.failure.error;
      }
    } finally {
      abort?.[Symbol.dispose]();
    }
  }

  private cancel(): void {
    for (const cancel of this.waiting.values()) cancel();
  }
}
