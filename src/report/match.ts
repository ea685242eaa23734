import { groupBy } from "../group-by.ts";
import type { Result } from "./report.ts";

/** One case in two reports. A side is absent where that report doesn't have it. */
export type Match = { readonly old?: Result | undefined; readonly new?: Result | undefined };

/**
 * Pairs results by id and content first, then by content alone, then by id alone. So if ids are numbers and an inserted
 * case shifts them all, the cases count as renamed, not changed.
 */
export function matchResults(before: readonly Result[], after: readonly Result[]): Match[] {
  const partners = new Map<Result, Result>();
  const unmatched = new Set(before);
  const keys = [({ id, case: digest }: Result) => digest + id, (result: Result) => result.case, ({ id }: Result) => id];
  for (const keyOf of keys) {
    const waiting = groupBy([...unmatched].reverse(), keyOf);
    for (const result of after) {
      const partner = partners.has(result) ? undefined : waiting.get(keyOf(result))?.pop();
      if (partner === undefined) continue;
      partners.set(result, partner);
      unmatched.delete(partner);
    }
  }
  return [
    ...after.map((result) => ({ old: partners.get(result), new: result })),
    ...Array.from(unmatched, (old) => ({ old })),
  ];
}
