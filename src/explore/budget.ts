/** Counts the answers that are costly to get: a crash takes a new process, and a hang a whole timeout. */
export interface Breakdowns {
  crashes: number;
  timeouts: number;
}

/** Returns a function that gives what a running count has gained since this call. */
export function countingFromNow(running: Breakdowns): () => Breakdowns {
  const start = { ...running };
  return () => ({ crashes: running.crashes - start.crashes, timeouts: running.timeouts - start.timeouts });
}

/** The part of a budget that is used up, if any. */
export const usedUp = (budget: Breakdowns, spent: Breakdowns): keyof Breakdowns | undefined =>
  (["timeouts", "crashes"] as const).find((kind) => spent[kind] >= budget[kind]);
