import {
  byCodePoint,
  type CompareOptions,
  canonicalJson,
  comparisonAt,
  endsHere,
  isArray,
  isNumber,
  isObject,
  type Json,
  membersOf,
  objectFrom,
  type Path,
  type PointerPatterns,
  patternsBelow,
  patternsOf,
  valueAt,
  withoutParts,
} from "../../json/index.ts";
import { kindOf } from "../oracle.ts";
import { afterNormalizing, type FailedTurn, failedTurnsOf, type Outcome } from "../result.ts";
import { answerPartsKey, printerFor, requestPartsKey } from "./parts-key.ts";

/** In the note of a case that fails otherwise than its pin says. */
export const PINNED_OTHERWISE = "is pinned to another failure";

interface KeyOptions {
  readonly shorten?: (text: string) => string;
  /** Leaves out the members that an `includes` oracle does not name, which may differ from run to run. */
  readonly judgedOnly?: boolean;
}

const whole = (text: string): string => text;

/**
 * How a case fails, without what the judge overlooks: a refusal's message, and the parts, orders, spellings and
 * small errors that `compare` allows. Gaps files store this in their pins, so the wording is part of their format.
 */
export function failureKey(outcome: Outcome, options: KeyOptions = {}): string {
  const { compare } = outcome;
  const turns = failedTurnsOf(outcome).map(
    (failed) => (failed.turn === undefined ? "" : `turn ${failed.turn}: `) + turnKey(failed, compare, options),
  );
  const { http } = outcome;
  if (!http?.failedParts) return turns.join("; ");
  const wording = { print: printerFor(compare), shorten: options.shorten ?? whole };
  // A bare "mismatch" only says that the requests were all that was wrong.
  return [...turns.filter((turn) => turn !== "mismatch"), requestPartsKey(http, wording)].join("; ");
}

export function turnKey(
  turn: FailedTurn,
  compare: CompareOptions | undefined,
  { shorten = whole, judgedOnly }: KeyOptions,
): string {
  const print = printerFor(compare);
  const { reason, expect, answer, other, failedParts } = afterNormalizing(turn);
  if (failedParts) return answerPartsKey(failedParts, { print, shorten });
  if (answer?.value !== undefined) {
    const [kind, argument] = kindOf(expect);
    const named = judgedOnly ? expect?.includes : undefined;
    const kept = namedIn(named, withoutParts(answer.value, compare?.ignore));
    const value = compare ? withoutNoise(kept, kind?.expectedValue?.(argument, other?.value), compare, []) : kept;
    return `${named === undefined ? "value" : "part"} ${shorten(print(sorted(value, patternsOf(compare?.unordered), patternsOf(compare?.ordered))))}`;
  }
  if (answer?.valueBase64 !== undefined) return `bytes ${shorten(answer.valueBase64)}`;
  if (answer?.skip !== undefined) return `skip ${shorten(answer.skip)}`;
  if (answer?.error) return answer.error.name ? `refusal ${shorten(answer.error.name)}` : "refusal";
  return String(reason);
}

/** The value with only those members that `part` names, through objects. */
function namedIn(part: Json | undefined, value: Json): Json {
  if (!isObject(part) || !isObject(value)) return value;
  const named = membersOf(value).filter(([name]) => Object.hasOwn(part, name));
  return objectFrom(named.map(([name, member]) => [name, namedIn(part[name], member)]));
}

/** The value with the expected number in place of each that is close enough to it. */
function withoutNoise(value: Json, expected: Json | undefined, compare: CompareOptions, path: Path): Json {
  if (expected === undefined || value === expected) return value;
  const { isUnordered, difference } = comparisonAt(path, compare);
  if (isNumber(value)) return isNumber(expected) && !difference(expected, value) ? expected : value;
  const below = (part: Json, step: string | number): Json =>
    withoutNoise(part, valueAt(expected, [step]), compare, [...path, step]);
  if (isObject(value)) return objectFrom(membersOf(value).map(([name, part]) => [name, below(part, name)]));
  return isArray(value) && !isUnordered ? value.map(below) : value;
}

function sorted(value: Json, unordered: PointerPatterns, ordered: PointerPatterns): Json {
  if (unordered.length === 0) return value;
  const below = (part: Json, step: string | number): Json =>
    sorted(part, patternsBelow(unordered, step), patternsBelow(ordered, step));
  if (isObject(value)) return objectFrom(membersOf(value).map(([name, part]) => [name, below(part, name)]));
  if (!isArray(value)) return value;
  const items = value.map(below);
  if (!endsHere(unordered) || endsHere(ordered)) return items;
  const keyed = items.map((item) => [canonicalJson(item), item] as const);
  return keyed.sort(([a], [b]) => byCodePoint(a, b)).map(([, item]) => item);
}
