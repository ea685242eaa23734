import { Refusal } from "./refusal.ts";

export const STATES = ["supported", "unsupported", "experimental", "degraded", "unknown"] as const;
export type State = (typeof STATES)[number];

/** By group: what is supported from the start, and what is unknown until it has been probed. */
const CAPABILITIES: Readonly<Record<string, Partial<Record<State, readonly string[]>>>> = {
  account: { supported: ["profile"], unknown: ["balance", "switch_currency", "transactions"] },
  catalog: { supported: ["categories", "search"], unknown: ["field_schema"] },
  chats: {
    supported: ["history", "list", "send_text"],
    unknown: ["buyer_viewing", "history_pagination", "mark_read", "send_image"],
  },
  chips: { unknown: ["calculate_prices", "offers"] },
  lots: {
    supported: ["list_own"],
    unknown: ["activate", "calculate_prices", "deactivate", "form", "promote", "showcase", "update_price"],
  },
  market: { supported: ["offers", "snapshot"] },
  orders: { supported: ["get", "list"], unknown: ["details", "events", "refund"] },
  protocol: { supported: ["locale"] },
  reviews: { unknown: ["get", "leave", "remove"] },
};

const INITIAL = new Map(
  Object.entries(CAPABILITIES).flatMap(([group, byState]) =>
    STATES.flatMap((state) => (byState[state] ?? []).map((name): [string, State] => [`${group}.${name}`, state])),
  ),
);

export const CAPABILITY_NAMES: readonly string[] = [...INITIAL.keys()];

export function initialState(capability: string): State {
  const state = INITIAL.get(capability);
  if (state === undefined) throw new RangeError(`there is no capability ${JSON.stringify(capability)}`);
  return state;
}

/** Why a call is not let through, if it is not. Opting in opens what is experimental, never what is absent. */
export function refusalOf(capability: string, state: State, optedIn: boolean): Refusal | undefined {
  if (state === "unsupported") return new Refusal("UnsupportedCapabilityError", `${capability} is not supported`);
  if (state !== "experimental" || optedIn) return undefined;
  return new Refusal("ExperimentalCapabilityError", `${capability} is experimental and needs an opt-in`);
}
