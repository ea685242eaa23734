import { canonicalJson } from "../json/print.ts";
import type { Match } from "./match.ts";
import type { Result, StoredAnswer } from "./report.ts";

/**
 * Whether a case was judged otherwise, though nothing shows that the subject answered otherwise. A module holds its cases
 * beside its judge, so its code changes often, and that alone must not hide what the subject broke meanwhile.
 */
export function isRejudged({ old, new: next }: Match): boolean {
  if (!old || !next || !wasJudged(old) || !wasJudged(next)) return false;
  if (old.reason === next.reason && old.turn === next.turn) return false;
  const [before, after] = [answersIn(old), answersIn(next)];
  return [...before].every(([turn, answer]) => (after.get(turn) ?? answer) === answer);
}

const wasJudged = ({ verdict, reason }: Result): boolean =>
  verdict === "pass" || verdict === "stale" || reason === "mismatch";

/** A key for each answer that a result holds, by its turn. */
function answersIn({ answer, answers = [], turn = 0 }: Result): Map<number, string> {
  const held: [number, StoredAnswer | undefined][] = [...answers.entries(), [turn, answer]];
  return new Map(held.flatMap(([at, each]) => (each ? [[at, canonicalJson(each)] as const] : [])));
}
