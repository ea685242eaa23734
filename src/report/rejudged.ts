import { canonicalJson } from "../json/index.ts";
import { type FailedTurn, failedTurnsOf, type Result } from "../judge/result.ts";
import type { Match } from "./match.ts";

/**
 * Whether a case was judged otherwise, though the subject answered as before. A module holds its cases beside its judge, so
 * its code changes often, and that alone must not hide what the subject broke meanwhile. So a turn that is newly wrong
 * counts only if both reports show its answer, while one that is newly right gets the benefit of the doubt.
 */
export function isRejudged({ old, new: next }: Match): boolean {
  if (!old || !next || !wasJudged(old) || !wasJudged(next)) return false;
  const [wasWrong, isWrong] = [wrongTurnsOf(old), wrongTurnsOf(next)];
  if (wasWrong.join() === isWrong.join()) return false;
  const [before, after] = [answersIn(old), answersIn(next)];
  const isUnchanged = ({ turn = 0, expect }: FailedTurn): boolean => {
    // A pass stores no answer where the oracle implies it.
    const implied =
      wasWrong.length === 0 && expect?.value !== undefined ? canonicalJson({ value: expect.value }) : undefined;
    return after.has(turn) && (before.get(turn) ?? implied) === after.get(turn);
  };
  return (
    [...before].every(([turn, answer]) => (after.get(turn) ?? answer) === answer) &&
    failedTurnsOf(next).every((failed) => wasWrong.includes(failed.turn ?? 0) || isUnchanged(failed))
  );
}

const wasJudged = (result: Result): boolean =>
  result.verdict !== "unclaimed" &&
  result.verdict !== "disabled" &&
  failedTurnsOf(result).every(({ reason }) => reason === "mismatch");

export const wrongTurnsOf = (result: Result): number[] => failedTurnsOf(result).map(({ turn = 0 }) => turn);

/** A key for each answer that a result holds, by its turn. */
function answersIn(result: Result): Map<number, string> {
  const keys = new Map(result.answers?.map((answer, turn) => [turn, canonicalJson(answer)]));
  for (const { turn = 0, answer } of [result, ...(result.otherTurns ?? [])])
    if (answer) keys.set(turn, canonicalJson(answer));
  return keys;
}
