import { arrayIndex, parsePointer } from "./pointer.ts";
import { isArray, isObject, type Json, type Member, membersOf, objectFrom } from "./value.ts";

/** The steps of a pointer that are still to be taken. Null is its end. */
type Steps = { readonly first: string; readonly rest: Steps } | null;

/** JSON Pointers as seen from one place in a value. In them `*` is any one step, and `**` is any number, or none. */
export type PointerPatterns = readonly Steps[];

export function patternsOf(pointers: readonly string[] = []): PointerPatterns {
  const paths = pointers.map(parsePointer).filter((path) => path !== undefined);
  return withSkips(paths.map((path) => path.reduceRight((rest: Steps, first) => ({ first, rest }), null)));
}

/** The patterns as seen from a member or an item. */
export function patternsBelow(patterns: PointerPatterns, step: string | number): PointerPatterns {
  return patternsAfter(patterns, (first) => first === String(step));
}

/** All the patterns that hold for one item or another of an array. */
export const patternsBelowItems = (patterns: PointerPatterns): PointerPatterns =>
  patternsAfter(patterns, (first) => arrayIndex(first) !== undefined);

function patternsAfter(patterns: PointerPatterns, isTaken: (step: string) => boolean): PointerPatterns {
  if (patterns.length === 0) return patterns;
  const next: Steps[] = [];
  for (const steps of patterns) {
    if (steps?.first === "**") next.push(steps);
    else if (steps && (steps.first === "*" || isTaken(steps.first))) next.push(steps.rest);
  }
  return withSkips(next);
}

/** Adds what follows each `**`. Without the set, several in one pointer would multiply at every level. */
function withSkips(patterns: PointerPatterns): PointerPatterns {
  if (!patterns.some((steps) => steps?.first === "**")) return patterns;
  const all = new Set(patterns);
  for (const steps of all) if (steps?.first === "**") all.add(steps.rest);
  return [...all];
}

export const endsHere = (patterns: PointerPatterns): boolean => patterns.includes(null);

/** Whether the next step could tell one item of an array from another. */
export const namesAnIndex = (patterns: PointerPatterns): boolean =>
  patterns.some((steps) => steps !== null && arrayIndex(steps.first) !== undefined);

/** Whether the patterns lead to a part of the value that passes the test. */
export function leadsTo(patterns: PointerPatterns, value: Json, test: (part: Json) => boolean): boolean {
  if (endsHere(patterns) && test(value)) return true;
  if (patterns.length === 0 || !(isArray(value) || isObject(value))) return false;
  return Object.entries(value).some(([step, part]) => leadsTo(patternsBelow(patterns, step), part, test));
}

/** A value without the parts that the pointers name. An item, or the whole, becomes null, so that arrays keep their length. */
export const withoutParts = (value: Json, pointers: readonly string[] | undefined): Json =>
  pointers?.length ? (prune(value, patternsOf(pointers)) ?? null) : value;

function prune(value: Json, patterns: PointerPatterns): Json | undefined {
  if (patterns.length === 0) return value;
  if (endsHere(patterns)) return undefined;
  if (isArray(value)) return value.map((item, at) => prune(item, patternsBelow(patterns, at)) ?? null);
  if (!isObject(value)) return value;
  return objectFrom(
    membersOf(value).flatMap(([name, item]): Member[] => {
      const kept = prune(item, patternsBelow(patterns, name));
      return kept === undefined ? [] : [[name, kept]];
    }),
  );
}
