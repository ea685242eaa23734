import type { Place } from "../errors.ts";
import { type Path, printPointer } from "../json/index.ts";
import { type Case, caseError, turnsOf } from "../judge/case.ts";
import { patternsIn } from "../judge/oracle.ts";

/** JSON drops a member that is `undefined`, such as a mistyped field, and a pattern without it would accept anything there. */
export function refuseUndefinedInPatterns(written: Case, at: () => Place): void {
  const patterns = [...turnsOf(written).flatMap(({ expect }) => patternsIn(expect)), written.http?.requests];
  const path = patterns.map(pathToUndefined).find(Boolean);
  if (path === undefined) return;
  const hint = "Write { $absent: true } if nothing may be there, or leave the member out if anything may.";
  throw caseError({ id: written.id, place: at }, `has undefined in a pattern, at ${printPointer(path)}`, hint);
}

function pathToUndefined(pattern: unknown): Path | undefined {
  if (typeof pattern !== "object" || pattern === null || "toJSON" in pattern) return undefined;
  for (const [key, part] of Object.entries(pattern)) {
    // Inside $equals a dropped member must be absent, so nothing is weakened.
    const rest = part === undefined ? [] : key === "$equals" ? undefined : pathToUndefined(part);
    if (rest) return [key, ...rest];
  }
  return undefined;
}
