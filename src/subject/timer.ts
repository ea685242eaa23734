/**
 * Calls `action` after `ms` (never, if that is infinite), and returns the way to cancel it. Pending input is read first:
 * when the runner itself was busy, an answer that came in time may still be lying in the pipe.
 */
export function after(ms: number, action: () => void): () => void {
  if (ms === Infinity) return () => {};
  let check: NodeJS.Immediate | undefined;
  const timer = setTimeout(
    () => {
      check = setImmediate(action);
    },
    Math.min(ms, 2 ** 31 - 1),
  );
  return () => {
    clearTimeout(timer);
    clearImmediate(check);
  };
}

/** What a promise gives within `ms`, or undefined. */
export function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = after(ms, () => resolve(undefined));
    promise.then(resolve, reject).finally(cancel);
  });
}
