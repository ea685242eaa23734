import { jsonEqual, type Mismatch, type Oracle } from "../../../suite/module-api.ts";
import type { SpecPart } from "../part.ts";

/** The keys that map a request's index to a time. */
const BOUNDS = {
  at: (sent: number, bound: number): boolean => sent === bound,
  not_before: (sent: number, bound: number): boolean => sent >= bound,
  not_after: (sent: number, bound: number): boolean => sent <= bound,
};
type Bound = keyof typeof BOUNDS;
const BOUND_KEYS = Object.keys(BOUNDS) as Bound[];
const KEYS = ["refused", ...BOUND_KEYS, "total_sent_at_most", "served_in_order"];

/** A scenario's `expected`, and how many requests it has. */
export type RateExpectation = { readonly [Key in Bound]?: Readonly<Record<string, number>> } & {
  readonly requests: number;
  readonly refused?: readonly number[];
  readonly total_sent_at_most?: number;
  readonly served_in_order?: readonly number[];
};
export type RateResult = { readonly sent: readonly (number | null)[]; readonly served?: readonly number[] };

export function rateOracle(scenario: SpecPart): Oracle {
  const concurrent = scenario.at("concurrent");
  if (concurrent.exists && concurrent.flag() && !scenario.at("requires").exists) {
    concurrent.reject('needs "requires", the key that a participant without a queue cites');
  }
  const requests = requestCount(scenario);
  const index = (part: SpecPart, text: string): number =>
    /^(?:0|[1-9]\d*)$/.test(text) && +text < requests ? +text : part.reject(`names none of the ${requests} requests`);

  const expected = scenario.at("expected");
  const members = expected.keys(KEYS).flatMap((key) => {
    const part = expected.at(key);
    if (key === "total_sent_at_most") return [[key, part.count()]];
    if (!Object.hasOwn(BOUNDS, key)) return [[key, part.items().map((item) => index(item, String(item.count())))]];
    const times = part.keys().map((name) => [index(part.at(name), name), part.at(name).number()]);
    return times.length > 0 ? [[key, Object.fromEntries(times)]] : [];
  });
  if (members.length === 0) expected.reject("judges nothing", `Give it one of ${KEYS.join(", ")}.`);
  return { custom: { requests, ...Object.fromEntries(members) } };
}

function requestCount(scenario: SpecPart): number {
  const rule = scenario.at("generate");
  if (scenario.at("requests").exists || !rule.exists) return scenario.at("requests").nonEmptyItems().length;
  return rule.at("accounts").count() * rule.at("per_account").count() || rule.reject("makes no requests");
}

export function rateMismatch(expected: RateExpectation, { sent, served }: RateResult): Mismatch | undefined {
  const { requests, refused, total_sent_at_most: most, served_in_order: order } = expected;
  const inSent = (message: string): Mismatch => ({ pointer: "/sent", message });
  if (sent.length !== requests) return inSent(`"sent" has ${sent.length} entries for ${requests} requests.`);

  const unsent = sent.flatMap((time, index) => (time === null ? [index] : []));
  if (refused && !jsonEqual(refused, unsent))
    return inSent(`The refused requests are [${unsent}], and must be [${refused}].`);
  for (const key of BOUND_KEYS) {
    for (const [index, bound] of Object.entries(expected[key] ?? {})) {
      const time = sent[+index] ?? null;
      if (time !== null && BOUNDS[key](time, bound)) continue;
      const outcome = time === null ? "was refused" : `left at ${time} ms`;
      return {
        pointer: `/sent/${index}`,
        message: `Request ${index} ${outcome}, and must leave ${key.replace("_", " ")} ${bound} ms.`,
      };
    }
  }

  const total = requests - unsent.length;
  if (most !== undefined && total > most) return inSent(`${total} requests left, and at most ${most} may.`);
  // An upper limit alone would pass a participant that never sends anything.
  if (most && !refused && total === 0) return inSent("No request left, which does not show that a limit is kept.");

  if (order === undefined) return undefined;
  if (!jsonEqual(order, served ?? null)) return { pointer: "/served", message: `"served" must be [${order}].` };
  const unsentButServed = order.find((index) => sent[index] === null);
  return unsentButServed === undefined ? undefined : inSent(`Request ${unsentButServed} is both served and refused.`);
}
