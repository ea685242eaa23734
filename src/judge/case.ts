import type { Place } from "../errors.ts";
import type { CompareOptions } from "../json/compare.ts";
import type { Json } from "../json/value.ts";
import type { Exchange } from "../subject/request.ts";

/** What makes an answer right. Exactly one member is present. */
export type Oracle = {
  readonly value?: Json;
  readonly valueBase64?: string;
  /** A refusal's name, or true for any refusal. */
  readonly error?: string | true;
  readonly includes?: Json;
  readonly schema?: Json;
  readonly sameAs?: string;
  readonly differsFrom?: string;
  readonly any?: true;
  readonly anyOf?: readonly Oracle[];
  /** Means something only to the suite's own `judge`. */
  readonly custom?: Json;
};

export type Turn = {
  readonly input?: Json | undefined;
  readonly inputBase64?: string | undefined;
  readonly now?: string | undefined;
  readonly expect?: Oracle | undefined;
};

/** A case is its own first turn: the opening, turn 0. */
export interface Case extends Turn {
  readonly id: string;
  readonly kind: string;
  readonly description?: string | undefined;
  readonly turns?: readonly Turn[] | undefined;
  readonly tags?: readonly string[] | undefined;
  readonly requires?: readonly string[] | undefined;
  readonly compare?: CompareOptions | undefined;
  readonly disabled?: string | undefined;
  /** Whatever else a suite module needs to know of the case. Never sent, and covered by the case's digest. */
  readonly data?: Json | undefined;
  /** Where the case is written. A function, since finding lines takes time and few are asked for. */
  readonly place?: (() => Place) | undefined;
}

export const turnsOf = (testCase: Case): readonly Turn[] =>
  testCase.turns ? [testCase, ...testCase.turns] : [testCase];

export function exchangeOf(testCase: Case): Exchange {
  const { kind, input, inputBase64, now } = testCase;
  if (testCase.turns === undefined) return [{ kind, input, inputBase64, now }];
  return turnsOf(testCase).map((turn) => ({ kind, input: turn.input, inputBase64: turn.inputBase64, now: turn.now }));
}

/** Every oracle of a case, with those inside `anyOf` in its place. */
export function oraclesOf(testCase: Case): Oracle[] {
  const leaves = (oracle: Oracle | undefined): Oracle[] => oracle?.anyOf?.flatMap(leaves) ?? (oracle ? [oracle] : []);
  return testCase.turns ? turnsOf(testCase).flatMap(({ expect }) => leaves(expect)) : leaves(testCase.expect);
}

/** The ids of the cases whose answers this one is compared with. */
export function referencesOf(testCase: Case): string[] {
  const { expect, turns } = testCase;
  if (turns === undefined && expect?.value !== undefined) return [];
  return oraclesOf(testCase).flatMap(({ sameAs, differsFrom }) => sameAs ?? differsFrom ?? []);
}
