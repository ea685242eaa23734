import { sha256 } from "../json/digest.ts";
import type { Case } from "../judge/case.ts";

/** An order that depends on the seed and the ids alone, so that it replays within any selection. */
export function shuffled(cases: readonly Case[], seed: string): Case[] {
  return cases
    .map((testCase) => ({ testCase, key: sha256(`${seed}\n${testCase.id}`) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ testCase }) => testCase);
}
