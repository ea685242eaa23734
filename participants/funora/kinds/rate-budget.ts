import * as z from "zod";
import { virtualTimer } from "../rules/clock.ts";
import { byUrgency } from "../rules/priority-queue.ts";
import { CLASSES, RateBudget } from "../rules/rate-budget.ts";

/** One line of `generate` could otherwise ask for more requests than fit in memory. */
const MOST_GENERATED = 1_000_000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python's strip() also takes these for white space
const NOT_BLANK = /[^\p{White_Space}\u001c-\u001f]/u;

const Request = z.object({
  at_ms: z.int().default(0),
  class: z.enum(CLASSES).default("interactive"),
  account: z.string().regex(NOT_BLANK, "is blank").default("self"),
  cost: z.number().nonnegative().default(1),
  action: z.boolean().default(false),
});
const Generate = z
  .object({
    accounts: z.int().nonnegative(),
    per_account: z.int().nonnegative(),
    at_ms: z.int(),
    class: z.enum(CLASSES),
    action: z.boolean().default(false),
  })
  .refine((rule) => rule.accounts * rule.per_account <= MOST_GENERATED, `more than ${MOST_GENERATED} requests`);
const Scenario = z.object({
  requests: z.array(Request).nullish(),
  generate: Generate.nullish(),
  waits: z.boolean().default(true),
  concurrent: z.boolean().default(false),
});

export function playRateBudget(scenario: unknown): { sent: (number | null)[]; served?: number[] } {
  const { requests, generate, waits, concurrent } = Scenario.parse(scenario);
  const listed = requests ?? (generate && generated(generate));
  if (!listed) throw new Error("the scenario has neither requests nor generate");

  const arrivals = listed.map((request, index) => ({ ...request, arrivesAt: request.at_ms, index }));
  const timer = virtualTimer();
  const budget = new RateBudget(timer);
  const sent: (number | null)[] = arrivals.map(() => null);
  const served: number[] = [];
  for (const request of concurrent ? byUrgency(arrivals, timer) : arrivals) {
    timer.sleep(Math.max(0, request.arrivesAt - timer.now()));
    if (!budget.acquire(request, waits)) continue;
    sent[request.index] = timer.now();
    served.push(request.index);
  }
  return concurrent ? { sent, served } : { sent };
}

function generated({ accounts, per_account, ...shared }: z.infer<typeof Generate>): z.infer<typeof Request>[] {
  return Array.from({ length: accounts * per_account }, (_, at) => ({
    ...shared,
    account: String(Math.floor(at / per_account)),
    cost: 1,
  }));
}
