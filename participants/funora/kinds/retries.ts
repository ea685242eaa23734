import * as z from "zod";
import { virtualTimer } from "../rules/clock.ts";
import { ERROR_IDS, errorOfStatus } from "../rules/errors.ts";
import type { Failure } from "../rules/retry-policy.ts";
import { type LoggedAttempt, retryingRead } from "../rules/retrying-read.ts";

const Response = z.object({
  error: z.enum(ERROR_IDS).optional(),
  provisional: z.boolean().optional(),
  status: z.int().default(200),
  retry_after_ms: z.int().nonnegative().nullish(),
});
const Scenario = z.object({ responses: z.array(z.unknown()), random: z.number().nonnegative().default(0.5) });

export function playRetries(scenario: unknown): { retry_trace: LoggedAttempt[]; requests: number; waited_ms: number } {
  const { responses, random } = Scenario.parse(scenario);
  const timer = virtualTimer();
  let requests = 0;
  const read = (): Failure | undefined => {
    if (requests === responses.length) throw new Error(`the scenario has no response for attempt ${requests + 1}`);
    return failureIn(Response.parse(responses[requests++]));
  };
  const retry_trace = retryingRead(read, timer, () => random);
  return { retry_trace, requests, waited_ms: timer.now() };
}

function failureIn(response: z.infer<typeof Response>): Failure | undefined {
  // An error stands for a request that got no response, and so has no header.
  if (response.error !== undefined) return { error: response.error, provisional: response.provisional };
  const error = errorOfStatus(response.status);
  return error === undefined ? undefined : { error, retryAfterMs: response.retry_after_ms ?? undefined };
}
