import * as z from "zod";
import type { Moment } from "../rules/clock.ts";
import { Deduplication } from "../rules/deduplication.ts";

const Restart = z.object({ restart: z.object({ uptime_s: z.number() }) });
const Offer = z.object({
  at_ms: z.int(),
  key: z.string().default("k"),
  offer: z.array(z.string()),
  commit: z.array(z.string()).default([]),
});
const Scenario = z.object({ ttl_ms: z.number(), uptime_s: z.number(), steps: z.array(z.union([Restart, Offer])) });

export function playResume(scenario: unknown): { steps: string[][] } {
  const { ttl_ms, uptime_s, steps } = Scenario.parse(scenario);
  const [first] = steps;
  if (first === undefined) return { steps: [] };
  if ("restart" in first) throw new Error("the first step is a restart, which leaves its time unknown");

  let started: Moment = { wallMs: first.at_ms, monotonicS: uptime_s };
  let now = started;
  let memory = new Deduplication(ttl_ms);
  return {
    steps: steps.map((step) => {
      if ("restart" in step) {
        started = { wallMs: now.wallMs, monotonicS: step.restart.uptime_s };
        memory = Deduplication.restored(ttl_ms, memory.save(now), started);
        now = started;
        return [];
      }
      now = { wallMs: step.at_ms, monotonicS: started.monotonicS + (step.at_ms - started.wallMs) / 1000 };
      const delivered = memory.admit(step.key, step.offer, now);
      const handled = new Set(step.commit);
      for (const id of delivered) if (handled.has(id)) memory.remember(step.key, id, now);
      return delivered;
    }),
  };
}
