import type { Mismatch, Oracle } from "../../../suite/module-api.ts";
import type { SpecPart } from "../part.ts";
import { expectedEach } from "./scenarios.ts";

const EXACT_FIELDS = ["attempt", "classified_as", "retried", "reason_code"] as const;

type Attempt<Delay> = {
  readonly attempt: number;
  readonly classified_as: string;
  readonly retried: boolean;
  readonly delay_ms: Delay;
  readonly reason_code: string;
};
export type ExpectedAttempt = Attempt<readonly [least: number, most: number]>;
export type RetryResult = {
  readonly retry_trace: readonly Attempt<number>[];
  readonly requests: number;
  readonly waited_ms: number;
};

export const retriesOracle = (scenario: SpecPart): Oracle => ({
  custom: expectedEach(scenario, scenario.at("responses").items().length, "response").map(attemptIn),
});

function attemptIn(entry: SpecPart): ExpectedAttempt {
  entry.keys([...EXACT_FIELDS, "delay_ms"]);
  const range = entry.at("delay_ms");
  const [least = 1, most = -1, ...more] = range.items().map((bound) => bound.number());
  if (least > most || more.length > 0) range.reject("must be two numbers, the least and then the most");
  return {
    attempt: entry.at("attempt").count(),
    classified_as: entry.at("classified_as").text(),
    retried: entry.at("retried").flag(),
    delay_ms: [least, most],
    reason_code: entry.at("reason_code").text(),
  };
}

export function retriesMismatch(expected: readonly ExpectedAttempt[], result: RetryResult): Mismatch | undefined {
  const { retry_trace, requests, waited_ms } = result;
  const wrong = (pointer: string, wanted: string): Mismatch => ({ pointer, message: `${pointer} must be ${wanted}.` });
  for (const [at, attempt] of expected.entries()) {
    const logged = retry_trace[at];
    if (logged === undefined) break;
    const field = EXACT_FIELDS.find((name) => logged[name] !== attempt[name]);
    if (field) return wrong(`/retry_trace/${at}/${field}`, JSON.stringify(attempt[field]));
    const [least, most] = attempt.delay_ms;
    if (logged.delay_ms < least || logged.delay_ms > most)
      return wrong(`/retry_trace/${at}/delay_ms`, `from ${least} to ${most}`);
  }
  if (retry_trace.length !== expected.length) return wrong("/retry_trace", `of length ${expected.length}`);
  if (requests !== expected.length) return wrong("/requests", `${expected.length}, one for each response`);
  const delays = retry_trace.reduce((sum, { delay_ms }) => sum + delay_ms, 0);
  return waited_ms < delays ? wrong("/waited_ms", `at least ${delays}, the sum of the delays`) : undefined;
}
