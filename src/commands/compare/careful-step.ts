import { inputOf } from "../../explore/inputs.ts";
import { isArray, isNumber, isObject, type Json, valueAt } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { isWord } from "../../report/causes/traits.ts";
import { traitsOf } from "./traits.ts";

const partsOf = (value: Json): readonly Json[] | undefined =>
  isArray(value) ? value : isObject(value) ? Object.values(value) : undefined;

const isBlank = (value: Json): boolean => value === "" || value === 0 || partsOf(value)?.length === 0;

function isPlain(value: Json): boolean {
  const parts = partsOf(value);
  if (parts) return parts.length <= 1 && parts.every(isPlain);
  return isBlank(value) || value === "a" || value === 1 || value === null || typeof value === "boolean";
}

/** Numbers fall by half at most, so that they stop at the edge of their bug, and don't jump to a lower one. */
function hasJump(before: Json, after: Json): boolean {
  const sizesIn = (inputs: Json): number[] =>
    nodesOf(inputs).flatMap(({ value }) => (isNumber(value) ? Math.abs(+value) : []));
  const [old, now] = [sizesIn(before), sizesIn(after)];
  return old.length === now.length && now.some((size, at) => size < Math.floor((old[at] as number) / 2));
}

/**
 * Whether a step of shrinking is unlikely to leave one bug for another. It may bring in no new class of character or
 * number. Empty values and zero have bugs of their own, so only a value that is already plain may become one.
 */
export function isCarefulStep(candidate: Case, from: Case): boolean {
  const had = traitsOf(from);
  if ([...traitsOf(candidate)].some((trait) => !had.has(trait) && !isWord(trait))) return false;
  const [before, after] = [turnsOf(from), turnsOf(candidate)].map((turns) =>
    turns.map((turn) => inputOf(turn) ?? null),
  ) as [Json[], Json[]];
  if (hasJump(before, after)) return false;
  const blanksIn = (inputs: Json) => nodesOf(inputs).filter(({ value }) => isBlank(value));
  const blanks = blanksIn(after);
  // Removing a part moves those behind it, so their paths say nothing of what they were.
  if (blanks.length <= blanksIn(before).length && nodesOf(after).length < nodesOf(before).length) return true;
  return blanks.every(({ path }) => isPlain(valueAt(before, path) ?? null));
}
