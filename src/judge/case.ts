import { InvigilError, type Place } from "../errors.ts";
import type { CompareOptions, Json, Path } from "../json/index.ts";
import type { Exchange } from "../subject/request.ts";
import type { Level } from "./level.ts";
import { type Oracle, referencesIn, withParts } from "./oracle.ts";
import type { Script } from "./script.ts";

export type Turn = {
  readonly input?: Json | undefined;
  readonly inputBase64?: string | undefined;
  readonly now?: string | undefined;
  readonly expect?: Oracle | undefined;
  /** An answer that only this accepts is advisory. */
  readonly tolerate?: Oracle | undefined;
  /** Kills the subject's process and starts another. Such a turn has nothing else, and its answer counts as null. */
  readonly restart?: true | undefined;
};

/** A case is its own first turn: the opening, turn 0. */
export interface Case extends Omit<Turn, "restart"> {
  readonly id: string;
  readonly kind: string;
  readonly description?: string | undefined;
  readonly turns?: readonly Turn[] | undefined;
  /** The replies of a server that each attempt at the case gets, and a pattern over the requests that it receives. */
  readonly http?: Script | undefined;
  /** Whether each attempt at the case gets an empty folder. */
  readonly folder?: boolean | undefined;
  /** Seconds, in place of the run's timeout. */
  readonly timeout?: number | undefined;
  /** Absent means `must`. In a loaded suite it is the one that was given, or else that of the strongest citation. */
  readonly level?: Level | undefined;
  /** The requirements that it tests: as written, ids or quotes; in a loaded suite, ids. */
  readonly covers?: readonly string[] | undefined;
  readonly tags?: readonly string[] | undefined;
  readonly requires?: readonly string[] | undefined;
  readonly compare?: CompareOptions | undefined;
  readonly disabled?: string | undefined;
  /** Whatever else a suite module needs to know of the case. Never sent, and covered by the case's digest. */
  readonly data?: Json | undefined;
  /** Where the case, or a part of it, is written. A function, since finding lines takes time and few are asked for. */
  readonly place?: ((part?: Path) => Place) | undefined;
}

export const turnsOf = (testCase: Case): readonly Turn[] =>
  testCase.turns ? [testCase, ...testCase.turns] : [testCase];

export function exchangeOf(testCase: Case): Exchange {
  const { kind, input, inputBase64, now } = testCase;
  if (testCase.turns === undefined) return [{ kind, input, inputBase64, now }];
  return turnsOf(testCase).map(({ input, inputBase64, now, restart }) =>
    restart ? { kind, restart } : { kind, input, inputBase64, now },
  );
}

/** Whether a turn is one that `record` should give an oracle. */
export const lacksOracle = ({ expect, restart }: Turn): boolean => expect === undefined && !restart;

/** The case with `tolerate` in the place of `expect`, in the chosen turns that have one. */
export function withTolerated(testCase: Case, isChosen: (turn: number) => boolean = () => true): Case {
  const [opening, ...turns] = turnsOf(testCase).map((turn, at) =>
    turn.tolerate && isChosen(at) ? { ...turn, expect: turn.tolerate } : turn,
  );
  return { ...testCase, ...opening, turns: testCase.turns && turns };
}

export const hasRestart = ({ turns }: Case): boolean => turns?.some(({ restart }) => restart) ?? false;

/** Every oracle of a case, and every oracle inside those. */
export const oraclesOf = (testCase: Case): Oracle[] =>
  turnsOf(testCase).flatMap(({ expect, tolerate }) => [...withParts(expect), ...withParts(tolerate)]);

/** The ids of the cases whose answers this one is compared with. */
export const referencesOf = (testCase: Case): string[] => oraclesOf(testCase).flatMap(referencesIn);

/** The tags, or the required features, that any of the cases has. */
export function labelsIn(cases: Iterable<Pick<Case, "tags" | "requires">>, key: "tags" | "requires"): string[] {
  const labels = new Set<string>();
  for (const testCase of cases) for (const label of testCase[key] ?? []) labels.add(label);
  return [...labels];
}

/** `message` follows the case's name. The error is at the case, or at the part of it that `path` leads to. */
export const caseError = (
  { id, place }: Pick<Case, "id" | "place">,
  message: string,
  hint?: string,
  path?: Path,
): InvigilError => new InvigilError(`case ${JSON.stringify(id)} ${message}`, { place: place?.(path), hint });
