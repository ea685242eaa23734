// Two kinds of edit that are few enough to try at every place, where chance would seldom hit the one that matters.

import { inputOf, withInput, withTurns } from "../../explore/inputs.ts";
import { withValueAt } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import type { SourceConstant } from "./literals.ts";
import { DIGIT_RUNS, withRun } from "./runs.ts";

const MOST_PER_TEXT = 100;

/** The text with the constant, or a neighbour of it, in place of each run of digits that has room for it. */
function* withConstant(text: string, constant: bigint): Generator<string> {
  for (const base of [10, 16] as const) {
    for (const run of text.matchAll(DIGIT_RUNS[base])) {
      const room = run[0].length;
      for (const step of [0n, 1n, -1n]) {
        const digits = (constant + step).toString(base);
        if (digits.length <= room) yield withRun(text, run, digits.padStart(room, "0"));
      }
    }
  }
}

/** The text cut after each punctuation mark, and after the next character on its line: a scanner must check for the end there. */
function* cutShort(text: string): Generator<string> {
  for (const { 0: mark, index } of text.matchAll(/[^\p{L}\p{N}\s]|(?<=[^\p{L}\p{N}\s])./gu))
    yield text.slice(0, index + mark.length);
}

/** Each of those edits of each text in the cases, in order. `literal` is the constant nearest to the mutant. */
export function* sweep(
  cases: readonly Case[],
  literal: SourceConstant["value"] | undefined,
): Generator<Case, undefined> {
  for (const base of cases) {
    const turns = turnsOf(base);
    for (const [at, turn] of turns.entries()) {
      const input = inputOf(turn);
      for (const { value, path } of nodesOf(input)) {
        if (input === undefined || typeof value !== "string") continue;
        const edits = [
          typeof literal === "bigint" && literal > 9n ? withConstant(value, literal) : [],
          cutShort(value),
        ];
        for (const texts of edits) {
          let left = MOST_PER_TEXT;
          for (const text of texts) {
            if (left-- === 0) break;
            yield withTurns(base, turns.with(at, withInput(turn, withValueAt(input, path, text))));
          }
        }
      }
    }
  }
}
