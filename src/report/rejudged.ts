import { canonicalJson } from "../json/index.ts";
import type { Match } from "./match.ts";
import { failedTurnsOf, type Result } from "./report.ts";

/**
 * Whether a case was judged otherwise, though nothing shows that the subject answered otherwise. A module holds its cases
 * beside its judge, so its code changes often, and that alone must not hide what the subject broke meanwhile.
 */
export function isRejudged({ old, new: next }: Match): boolean {
  if (!old || !next || !wasJudged(old) || !wasJudged(next)) return false;
  if (wrongTurnsOf(old) === wrongTurnsOf(next)) return false;
  const [before, after] = [answersIn(old), answersIn(next)];
  return [...before].every(([turn, answer]) => (after.get(turn) ?? answer) === answer);
}

const wasJudged = (result: Result): boolean =>
  result.verdict !== "unclaimed" &&
  result.verdict !== "disabled" &&
  failedTurnsOf(result).every(({ reason }) => reason === "mismatch");

const wrongTurnsOf = (result: Result): string =>
  failedTurnsOf(result)
    .map(({ turn = 0 }) => turn)
    .join();

/** A key for each answer that a result holds, by its turn. */
function answersIn(result: Result): Map<number, string> {
  const keys = new Map(result.answers?.map((answer, turn) => [turn, canonicalJson(answer)]));
  for (const { turn = 0, answer } of [result, ...(result.otherTurns ?? [])])
    if (answer) keys.set(turn, canonicalJson(answer));
  return keys;
}
