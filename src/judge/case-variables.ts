import type { Json } from "../json/index.ts";
import type { Answer } from "../subject/answer.ts";
import { type Case, type Turn, turnsOf } from "./case.ts";
import { type Observation, savedUpTo } from "./observation.ts";
import { kindOf, type Oracle, partFailures, patternsIn } from "./oracle.ts";
import { savesIn } from "./patterns/syntax.ts";
import { fill, type Variables } from "./patterns/variables.ts";
import { requestFailures } from "./requests.ts";

export const savesOf = (oracle: Oracle | undefined): string[] =>
  oracle?.value === undefined ? patternsIn(oracle).flatMap(savesIn) : [];

/** The names that the runner gives a value, for each attempt at the case. */
export const givenNames = ({ http, folder }: Pick<Case, "http" | "folder">): string[] => [
  ...(http ? ["url", "otherUrl"] : []),
  ...(folder ? ["folder"] : []),
];

/** Whether `{{NAME}}` is special in a case. In any other, braces are plain text. */
export function hasVariables(testCase: Pick<Case, "http" | "folder" | "expect" | "turns">): boolean {
  const saves = ({ expect }: Turn): boolean => savesOf(expect).length > 0;
  return Boolean(testCase.http || testCase.folder) || saves(testCase) || (testCase.turns?.some(saves) ?? false);
}

/** Adds what a turn's oracle saves from its answer. False if a save fails, which ends the conversation. */
export function saveFrom(testCase: Case, turn: number, answer: Answer, variables: Variables): boolean {
  const oracle = turnsOf(testCase)[turn]?.expect;
  const names = savesOf(oracle);
  if (names.length > 0) partFailures(oracle, answer, { compare: testCase.compare, variables });
  return names.every((name) => variables.has(name));
}

/** All that an attempt was given and saved. Undefined for a case in which braces are plain text. */
export function variablesOf(testCase: Case, answers: readonly Answer[], observed: Observation): Variables | undefined {
  if (!hasVariables(testCase)) return undefined;
  const variables: Variables = new Map([...Object.entries(observed.given), ...savedUpTo(observed, Infinity)]);
  for (const [turn, answer] of answers.entries()) saveFrom(testCase, turn, answer, variables);
  if (savesIn(testCase.http?.requests ?? null).length > 0) requestFailures(testCase, observed, variables);
  return variables;
}

/** The variables as they were at the end of a turn. A route may save a name again in a later one. */
export const variablesAt = (variables: Variables, observed: Observation, turn: number): Variables =>
  observed.taken ? new Map([...variables, ...savedUpTo(observed, turn)]) : variables;

/** The case with values in place of names, in its inputs and oracles. Patterns keep the names, and look them up. */
export function filledCase(testCase: Case, variables: Variables, observed: Observation): Case {
  const filled = <T extends Turn>(turn: T, at: number): T => ({
    ...turn,
    ...(turn.input !== undefined && { input: fill(turn.input, variablesAt(variables, observed, at - 1)) }),
    ...(turn.expect && { expect: filledOracle(turn.expect, variablesAt(variables, observed, at)) }),
    ...(turn.tolerate && { tolerate: filledOracle(turn.tolerate, variablesAt(variables, observed, at)) }),
  });
  return {
    ...filled(testCase, 0),
    ...(testCase.turns && { turns: testCase.turns.map((turn, at) => filled(turn, at + 1)) }),
  };
}

function filledOracle(oracle: Oracle, variables: Variables): Oracle {
  const [kind, argument] = kindOf(oracle);
  if (kind === undefined || kind.references || kind.patternOver?.(argument)) return oracle;
  const parts = kind.parts?.(argument).map((part) => filledOracle(part, variables));
  return { [Object.keys(oracle)[0] as string]: parts ?? (kind.fill ?? fill)(argument as Json, variables) };
}
