import { type Json, jsonEqual, parseJson } from "../json/index.ts";
import { failureKey } from "../report/failure-key.ts";
import { shortDigest } from "../report/parts-key.ts";
import type { Outcome } from "../report/report.ts";

/** A longer value or name is given by its digest. */
const LONGEST = 40;

/** How a case fails, as its pin records it. It is made from the outcome, which is the same on every machine. */
export const pinnedFailure = (outcome: Outcome): string =>
  failureKey(outcome, (text) => (text.length <= LONGEST ? text : shortDigest(text)));

/** Whether a case fails as its pin says. A value that the pin spells out need only be equal under `compare`. */
export function fitsPin(outcome: Outcome, pin: string): boolean {
  const failure = pinnedFailure(outcome);
  if (failure === pin) return true;
  const [was, now] = [valueIn(pin), valueIn(failure)];
  return was !== undefined && now !== undefined && jsonEqual(was, now, outcome.compare);
}

/** Undefined for a digest, and for any failure but one wrong value. */
function valueIn(failure: string): Json | undefined {
  try {
    return failure.startsWith("value ") ? parseJson(failure.slice("value ".length)) : undefined;
  } catch {
    return undefined;
  }
}

/** A gap excuses a pinned case only for the failure that its pin records. */
export function heldToPin(outcome: Outcome, pin: string | undefined): Outcome {
  if (pin === undefined || outcome.verdict !== "gap" || fitsPin(outcome, pin)) return outcome;
  const { gap, note, ...failure } = outcome;
  const changed = `The gap ${JSON.stringify(gap)} is pinned to another failure: ${pin}.`;
  return { ...failure, verdict: "fail", note: note === undefined ? changed : `${note} ${changed}` };
}
