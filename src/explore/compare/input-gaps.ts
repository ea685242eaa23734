import { type Turn, turnsOf } from "../../judge/case.ts";
import type { Gap } from "../../judge/gaps.ts";
import { patternFailures } from "../../judge/patterns/match.ts";
import { inputOf } from "../inputs.ts";
import type { Minimal } from "./minimise.ts";

/** Of a conversation, the input that counts is that of the turn at which the subjects differ. */
export function matchesInput({ inputs, kind }: Gap, { testCase, split }: Minimal): boolean {
  if (inputs === undefined || (kind !== undefined && kind !== testCase.kind)) return false;
  const input = inputOf(turnsOf(testCase)[split.turn] as Turn);
  return input !== undefined && patternFailures(inputs, input).length === 0;
}

/**
 * As in a run, a gap covers a breakdown only if it lists that kind, and chance only if it is flaky. A turn at which
 * every subject breaks down is no difference, and needs no excuse.
 */
export function covers(gap: Gap, found: Minimal): boolean {
  const { groups } = found.split;
  const isShared = (turn: number): boolean => groups.every(({ answers }) => answers[turn]?.type === "breakdown");
  const isExcused = groups.every(({ answers }) =>
    answers.every(
      (answer, turn) =>
        answer.type !== "breakdown" || isShared(turn) || gap.fails?.some((reason) => reason === answer.reason),
    ),
  );
  return isExcused && (found.caveat !== "flaky" || gap.flaky === true) && matchesInput(gap, found);
}
