import { blake2s } from "@noble/hashes/blake2";
import { bytesToHex } from "@noble/hashes/utils";
import { Refusal } from "./refusal.ts";
import { normalised } from "./text.ts";

export const EVENT_TYPES = [
  "chat.unread_changed",
  "event.loss",
  "lot.price_changed",
  "lot.stock_changed",
  "market.offer_appeared",
  "market.offer_disappeared",
  "market.price_changed",
  "message.created",
  "order.created",
  "order.status_changed",
  "protocol.health_changed",
  "review.changed",
  "seller.online_changed",
  "snapshot.incomplete",
  "watch.degraded",
  "watch.primed",
] as const;

export interface EventIdentity {
  readonly account_id: string;
  readonly type: (typeof EVENT_TYPES)[number];
  readonly entity_id: string;
  readonly entity_revision: string;
}

const SEPARATOR = "\u001f";

/** The id of an event, the same in every implementation. */
export function fingerprint(event: EventIdentity): string {
  const fields = [event.account_id, event.type, event.entity_id, event.entity_revision];
  if (fields.some((field) => field.includes(SEPARATOR))) {
    throw new Refusal("ValidationError", "a field holds U+001F, which separates the fields");
  }
  // The length is a parameter of BLAKE2: half of a 32-byte digest is another hash.
  return bytesToHex(blake2s(Buffer.from(fields.map(normalised).join(SEPARATOR)), { dkLen: 16 }));
}
