import type { Moment } from "./clock.ts";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

const CHAT_INTERVAL_MS = 30_000;
const COLD_PER_DAY = 3;
const MESSAGES_PER_HOUR = 30;
const CHATS_PER_HOUR = 15;

interface Send {
  readonly chat: string;
  readonly cold: boolean;
  readonly wallMs: number;
  /** Absent when an earlier process sent it. */
  readonly monotonicS?: number;
}

/** What the governor knows. Each function below gives a new one. */
export interface Ledger {
  /** Whether it is kept on disk. If not, a restart would reset every quota, so nothing may be sent. */
  readonly durable: boolean;
  readonly sends: readonly Send[];
  /** When each chat last wrote to us, by the wall clock. */
  readonly heard: ReadonlyMap<string, number>;
}

export function emptyLedger(durable: boolean): Ledger {
  return { durable, sends: [], heard: new Map() };
}

export function withIncoming(ledger: Ledger, chat: string, wallMs: number): Ledger {
  const latest = Math.max(wallMs, ledger.heard.get(chat) ?? wallMs);
  return { ...ledger, heard: new Map(ledger.heard).set(chat, latest) };
}

export function withSend(ledger: Ledger, chat: string, now: Moment): Ledger {
  return { ...ledger, sends: [...ledger.sends, { chat, cold: isCold(ledger, chat, now), ...now }] };
}

/** The ledger as the next process finds it. */
export function afterRestart(ledger: Ledger): Ledger {
  // The package sends to such a chat, but takes a stored ledger that names one for damaged.
  if (ledger.heard.has("") || ledger.sends.some(({ chat }) => chat === ""))
    throw new Error("a ledger that holds a chat with an empty name cannot be restored");
  return { ...ledger, sends: ledger.sends.map(({ chat, cold, wallMs }) => ({ chat, cold, wallMs })) };
}

/** The first limit, in the contract's order, that forbids a message now. */
export function limitOn(ledger: Ledger, chat: string, declaredCold: boolean, now: Moment): string | undefined {
  const cold = isCold(ledger, chat, now);
  const inLast = (ms: number): Send[] => ledger.sends.filter((send) => ageMs(send, now) < ms);
  const lastHour = inLast(HOUR_MS);
  const reached = {
    no_durable_ledger: !ledger.durable,
    cold_outreach_not_declared: cold && !declaredCold,
    min_interval_per_chat: inLast(CHAT_INTERVAL_MS).some((send) => send.chat === chat),
    cold_outreach_quota: cold && inLast(DAY_MS).filter((send) => send.cold).length >= COLD_PER_DAY,
    messages_per_hour: lastHour.length >= MESSAGES_PER_HOUR,
    unique_recipients_per_hour:
      lastHour.every((send) => send.chat !== chat) && new Set(lastHour.map((send) => send.chat)).size >= CHATS_PER_HOUR,
  };
  return Object.entries(reached).find(([, holds]) => holds)?.[0];
}

function isCold({ heard }: Ledger, chat: string, now: Moment): boolean {
  const silence = now.wallMs - (heard.get(chat) ?? -Infinity);
  return silence < 0 || silence >= DAY_MS;
}

/** Negative after a clock was set back, which keeps the send inside every window. */
function ageMs(send: Send, now: Moment): number {
  return send.monotonicS === undefined ? now.wallMs - send.wallMs : (now.monotonicS - send.monotonicS) * 1000;
}
