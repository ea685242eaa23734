/** How long a subject is watched after its last answer, for a late request or message, or a crash. */
export const QUIET_MS = 250;
/** How often a running timer reads the clock. */
const BEAT_MS = 25;

let [counted, readAt] = [0, 0];

/**
 * A clock for time limits, in milliseconds, that stands still while the runner is too busy to feed or hear a subject.
 * Timers read it at every beat, so a much longer gap between two readings was the runner's own work.
 */
export function subjectTime(): number {
  const now = performance.now();
  counted += Math.min(now - readAt, 2 * BEAT_MS);
  readAt = now;
  return counted;
}

/**
 * Calls `action` after `ms` on the clock (never, if that is infinite), and returns the way to cancel it. Pending input is
 * read first, since an answer that came in time may still be lying in the pipe.
 */
export function after(ms: number, action: () => void, clock: () => number = subjectTime): () => void {
  if (ms === Infinity) return () => {};
  const due = clock() + ms;
  let check: NodeJS.Immediate | undefined;
  const beat = (): void => {
    const left = due - clock();
    if (left > 0) timer = setTimeout(beat, Math.min(left, BEAT_MS));
    else check = setImmediate(action);
  };
  let timer = setTimeout(beat, Math.min(ms, BEAT_MS));
  return () => {
    clearTimeout(timer);
    clearImmediate(check);
  };
}

/** A clock that goes back to zero whenever there has been progress, so that a time limit on it is one on silence. */
export function restarting(hasProgressed: () => boolean, clock: () => number = subjectTime): () => number {
  let start = clock();
  return () => {
    if (hasProgressed()) start = clock();
    return clock() - start;
  };
}

/** What a promise gives within `ms`, or undefined. */
export function within<T>(ms: number, promise: Promise<T>, clock?: () => number): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = after(ms, () => resolve(undefined), clock);
    promise.then(resolve, reject).finally(cancel);
  });
}

/** `Promise.withResolvers`, which Node.js 20 lacks. */
export function deferred<T = void>(): { readonly promise: Promise<T>; resolve(value: T): void } {
  let resolve!: (value: T) => void;
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
