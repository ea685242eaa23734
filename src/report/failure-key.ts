import {
  byCodePoint,
  canonicalJson,
  endsHere,
  isArray,
  isObject,
  type Json,
  membersOf,
  objectFrom,
  type PointerPatterns,
  patternsBelow,
  patternsOf,
  printJson,
  withoutParts,
} from "../json/index.ts";
import { type FailedPart, type FailedTurn, failedTurnsOf, type Outcome } from "./report.ts";

/**
 * How a case fails, without what the judge overlooks: a refusal's message, and the parts, orders and spellings that
 * `compare` leaves out. Gaps files store this in their pins, so the wording is part of their format.
 */
export function failureKey(outcome: Outcome, shorten: (text: string) => string = (text) => text): string {
  const { ignore, unordered, memberOrder } = outcome.compare ?? {};
  const print = memberOrder ? printJson : canonicalJson;
  const parts = (failed: readonly FailedPart[]): string =>
    shorten(print(failed.map(({ expected: _, raw: __, ...part }) => part)));
  const describe = ({ reason, answer: raw, normalized, failedParts }: FailedTurn): string => {
    const answer = normalized?.answer ?? raw;
    if (failedParts) return `parts ${parts(failedParts)}`;
    if (answer?.value !== undefined)
      return `value ${shorten(print(sorted(withoutParts(answer.value, ignore), patternsOf(unordered))))}`;
    if (answer?.valueBase64 !== undefined) return `bytes ${shorten(answer.valueBase64)}`;
    if (answer?.skip !== undefined) return `skip ${shorten(answer.skip)}`;
    if (answer?.error) return answer.error.name ? `refusal ${shorten(answer.error.name)}` : "refusal";
    return String(reason);
  };
  return failedTurnsOf(outcome)
    .map((failed) => (failed.turn === undefined ? "" : `turn ${failed.turn}: `) + describe(failed))
    .concat(outcome.http?.failedParts ? `requests ${parts(outcome.http.failedParts)}` : [])
    .join("; ");
}

function sorted(value: Json, unordered: PointerPatterns): Json {
  if (unordered.length === 0) return value;
  const below = (part: Json, step: string | number): Json => sorted(part, patternsBelow(unordered, step));
  if (isObject(value)) return objectFrom(membersOf(value).map(([name, part]) => [name, below(part, name)]));
  if (!isArray(value)) return value;
  const items = value.map(below);
  if (!endsHere(unordered)) return items;
  const keyed = items.map((item) => [canonicalJson(item), item] as const);
  return keyed.sort(([a], [b]) => byCodePoint(a, b)).map(([, item]) => item);
}
