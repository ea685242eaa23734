/** One reading of a machine's two clocks. */
export interface Moment {
  /** Milliseconds since the epoch. This clock outlives a restart, but can be set forward or back. */
  readonly wallMs: number;
  /** Seconds from an origin that means nothing to any other process. */
  readonly monotonicS: number;
}

/** A clock in whole milliseconds, for rules that wait. */
export interface Timer {
  now(): number;
  sleep(ms: number): void;
}

/** Starts at 0, and moves only when slept on. */
export function virtualTimer(): Timer {
  let elapsed = 0;
  return {
    now: () => elapsed,
    sleep(ms) {
      elapsed += ms;
    },
  };
}
