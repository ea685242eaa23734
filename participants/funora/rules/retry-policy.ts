import { RATE_LIMITED } from "./errors.ts";

export interface Failure {
  /** A stable id. */
  readonly error: string;
  /** Whether the error is a guess from the look of a page. */
  readonly provisional?: boolean | undefined;
  readonly retryAfterMs?: number | undefined;
}

export interface Decision {
  readonly retried: boolean;
  readonly delay_ms: number;
  readonly reason_code: string;
}

interface Policy {
  readonly attempts: number;
  readonly baseMs: number;
  readonly factor: number;
  readonly heedsServer: boolean;
}

// The contract also caps each backoff, at 15 s or more. With so few attempts none gets past 5 s.
const RETRYABLE = new Map<string, Policy>([
  ["funora.transport", { attempts: 2, baseMs: 1000, factor: 2, heedsServer: true }],
  ["funora.transport.network", { attempts: 3, baseMs: 500, factor: 2, heedsServer: false }],
  ["funora.transport.remote_server", { attempts: 3, baseMs: 2000, factor: 2, heedsServer: true }],
  ["funora.transport.timeout", { attempts: 3, baseMs: 1000, factor: 2, heedsServer: false }],
  [RATE_LIMITED, { attempts: 2, baseMs: 5000, factor: 3, heedsServer: true }],
]);

const LONGEST_RETRY_AFTER_MS = 300_000;
const COOLDOWN_MS = 60_000;

const stop = (reason_code: string): Decision => ({ retried: false, delay_ms: 0, reason_code });

/** What follows a failed attempt at a safe read. Attempts count from 1, across errors of all kinds. */
export function decideRetry(failure: Failure, attempt: number, random: () => number): Decision {
  const policy = RETRYABLE.get(failure.error);
  if (policy === undefined) return stop("error_not_retryable");
  if (failure.provisional) return stop("verdict_provisional");
  if (attempt >= policy.attempts) return stop(`attempts_exhausted:${policy.attempts}`);
  if (policy.heedsServer && failure.retryAfterMs !== undefined) {
    return { retried: true, delay_ms: requestedMs(failure), reason_code: "retry_after_header" };
  }
  const ceiling = policy.baseMs * policy.factor ** (attempt - 1);
  return { retried: true, delay_ms: Math.floor(ceiling * random()), reason_code: "backoff" };
}

/** How long nothing at all may be sent after this failure, whatever the retry's own delay. */
export function cooldownMs(failure: Failure): number {
  return failure.error === RATE_LIMITED ? Math.max(COOLDOWN_MS, requestedMs(failure)) : 0;
}

function requestedMs({ retryAfterMs = 0 }: Failure): number {
  return Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS);
}
