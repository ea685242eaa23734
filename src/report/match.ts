import type { Result } from "../judge/result.ts";
import { LazyList, type List } from "../list.ts";

/** One case in two reports. A side is absent where that report doesn't have it. */
export type Match = { readonly old?: Result | undefined; readonly new?: Result | undefined };

const NONE = -1;
const KEYS: readonly ((result: Result) => string)[] = [
  ({ id, case: digest }) => digest + id,
  (result) => result.case,
  ({ id }) => id,
];

/**
 * Pairs results by id and content first, then by content alone, then by id alone. So if ids are numbers and an inserted
 * case shifts them all, the cases count as renamed, not changed.
 */
export function matchResults(before: List<Result>, after: List<Result>): List<Match> {
  const partners = new Int32Array(after.length).fill(NONE);
  let unmatched = Array.from({ length: before.length }, (_, old) => old);
  for (const keyOf of KEYS) {
    if (unmatched.length === 0) break;
    // The old results that have one key form a queue: `first` has its head, and `next` each one's successor.
    const first = new Map<string, number>();
    const next = new Int32Array(before.length);
    const keys = unmatched.map((old) => keyOf(before.at(old) as Result));
    for (const old of unmatched.toReversed()) {
      const key = keys.pop() as string;
      next[old] = first.get(key) ?? NONE;
      first.set(key, old);
    }
    const taken = new Uint8Array(before.length);
    for (const [at, partner] of partners.entries()) {
      if (partner !== NONE) continue;
      const key = keyOf(after.at(at) as Result);
      const old = first.get(key) ?? NONE;
      if (old === NONE) continue;
      first.set(key, next[old] as number);
      partners[at] = old;
      taken[old] = 1;
    }
    unmatched = unmatched.filter((old) => !taken[old]);
  }
  return new LazyList(after.length + unmatched.length, (at): Match => {
    if (at >= after.length) return { old: before.at(unmatched[at - after.length] as number) };
    return { old: partners[at] === NONE ? undefined : before.at(partners[at] as number), new: after.at(at) };
  });
}
