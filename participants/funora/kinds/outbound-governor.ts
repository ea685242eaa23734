import * as z from "zod";
import { afterRestart, emptyLedger, limitOn, withIncoming, withSend } from "../rules/outbound-governor.ts";

const inChat = { chat: z.union([z.string(), z.int().transform(String)]), at_ms: z.int() };
const Event = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("restart") }),
  z.object({ kind: z.literal("incoming"), ...inChat }),
  z.object({
    kind: z.literal("send"),
    ...inChat,
    monotonic_s: z.number().default(0),
    declared_cold: z.boolean().default(false),
  }),
]);
const Scenario = z.object({ durable: z.boolean().default(true), events: z.array(Event).default([]) });

export function playOutbound(scenario: unknown): { decisions: string[] } {
  const { durable, events } = Scenario.parse(scenario);
  const decisions: string[] = [];
  let ledger = emptyLedger(durable);
  for (const event of events) {
    if (event.kind === "restart") ledger = afterRestart(ledger);
    else if (event.kind === "incoming") ledger = withIncoming(ledger, event.chat, event.at_ms);
    else {
      const now = { wallMs: event.at_ms, monotonicS: event.monotonic_s };
      const limit = limitOn(ledger, event.chat, event.declared_cold, now);
      if (limit === undefined) ledger = withSend(ledger, event.chat, now);
      decisions.push(limit ?? "allowed");
    }
  }
  return { decisions };
}
