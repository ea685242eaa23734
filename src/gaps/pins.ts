import { type Json, jsonEqual, parseJson } from "../json/index.ts";
import { failureKey, PINNED_OTHERWISE } from "../judge/evidence/failure-key.ts";
import { listed, shorten } from "../judge/evidence/parts-key.ts";
import type { Pin } from "../judge/judge.ts";
import { failedTurnsOf, type Outcome } from "../judge/result.ts";
import type { Covering } from "./matching.ts";

/** The answers of any further turns are given by one digest. */
const MOST_ANSWERS = 6;
/** A report lists no more parts than this that broke a pattern, and only counts the rest. */
const MOST_PARTS = 20;

/** How a case fails, as its pin records it. It is made from the outcome, which is the same on every machine. */
export function pinnedFailure(outcome: Outcome): string {
  const { answerKeys, http } = outcome;
  const failure = failureKey(outcome, { shorten, judgedOnly: answerKeys === undefined });
  const lists = [...failedTurnsOf(outcome), http].flatMap((each) => (each?.failedParts ? [each.failedParts] : []));
  const full = lists.filter(({ length }) => length >= MOST_PARTS);
  const counts = full.map((parts) => `${parts.length + (parts.at(-1)?.moreParts ?? 0)} wrong parts in all`);
  counts.push(...full.flat().flatMap(({ moreDigest }) => moreDigest ?? []));
  if (answerKeys === undefined) return [failure, ...counts].join("; ");
  // A judge is given the requests too. They are sorted, since a client may make several at once.
  const requests = http?.requests.map(({ method, path, origin = "" }) => `${method} ${origin}${path}`).sort();
  const sent = requests ? [`requests: ${shorten(requests.join(", ")) || "none"}`] : [];
  return [failure, ...counts, `answers: ${listed(answerKeys, MOST_ANSWERS)}`, ...sent].join("; ");
}

/**
 * Whether a case fails as its pin says. A pin may also hold just the failing turns, each with its whole value. A value
 * that the pin spells out need only be equal under `compare`.
 */
export function fitsPin(outcome: Outcome, pin: string): boolean {
  const [form, pinned] = valueIn(pin) ?? [];
  const fits = (failure: string): boolean => {
    if (failure === pin) return true;
    const now = valueIn(failure);
    return now !== undefined && now[0] === form && jsonEqual(pinned as Json, now[1], outcome.compare);
  };
  return fits(pinnedFailure(outcome)) || fits(failureKey(outcome, { shorten }));
}

/** Whether a pin holds only the failing turns, where more is known of the failure. */
export const isIncomplete = (outcome: Outcome, pin: string): boolean => pinnedFailure(outcome).startsWith(`${pin}; `);

/** Undefined for a digest, and for any failure but one wrong value. */
function valueIn(failure: string): [form: string, value: Json] | undefined {
  const [start, form] = /^(value|part) /.exec(failure) ?? [];
  try {
    return start === undefined ? undefined : [form as string, parseJson(failure.slice(start.length))];
  } catch {
    return undefined;
  }
}

/** Finds a case's pin, in the form that the judge asks of. */
export const pinsOf =
  (covering: Covering) =>
  (id: string): Pin | undefined => {
    const pin = covering(id)[0]?.pins?.get(id);
    if (pin === undefined) return undefined;
    return {
      fits: (outcome) => fitsPin(outcome, pin),
      explain(outcome) {
        // No view shows the turns that a judge did not name.
        const now = outcome.answerKeys ? ` It now fails with: ${pinnedFailure(outcome)}.` : "";
        return `The gap ${JSON.stringify(outcome.gap)} ${PINNED_OTHERWISE}: ${pin}.${now}`;
      },
    };
  };
