import type { Timer } from "./clock.ts";
import { cooldownMs, type Decision, decideRetry, type Failure } from "./retry-policy.ts";

export interface LoggedAttempt extends Decision {
  readonly attempt: number;
  readonly classified_as: string;
}

/** Calls `read` until it succeeds or the policy gives up, and gives the log of attempts. */
export function retryingRead(read: () => Failure | undefined, timer: Timer, random: () => number): LoggedAttempt[] {
  const log: LoggedAttempt[] = [];
  for (let attempt = 1; ; attempt++) {
    const failure = read();
    if (failure === undefined) {
      return [...log, { attempt, classified_as: "ok", retried: false, delay_ms: 0, reason_code: "completed" }];
    }
    const decision = decideRetry(failure, attempt, random);
    log.push({ attempt, classified_as: failure.error, ...decision });
    if (!decision.retried) return log;
    const coolsAt = timer.now() + cooldownMs(failure);
    timer.sleep(decision.delay_ms);
    // As with the budget, a wait that is worked out ends a millisecond past its mark.
    if (timer.now() < coolsAt) timer.sleep(coolsAt - timer.now() + 1);
  }
}
