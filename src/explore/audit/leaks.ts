import { groupBy } from "../../group-by.ts";
import { jsonEqual } from "../../json/compare.ts";
import { printPointer } from "../../json/pointer.ts";
import { printJson } from "../../json/print.ts";
import type { Json } from "../../json/value.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { nodesOf } from "../nodes.ts";
import { witnessesOf } from "./witnesses.ts";

/** A place in a kind's inputs that gives answers away. */
export interface Leak {
  readonly kind: string;
  readonly pointer: string;
  readonly cases: readonly Case[];
}

const TELLING_NAME = /(?:^|[/_-])(?:expect(?:ed)?|answer|oracle|want(?:ed)?|solution|result|output)[^/]*$/i;
/** Characters of JSON from which on an answer is not there by chance. */
const DISTINCTIVE = 10;

interface Sighting {
  readonly testCase: Case;
  readonly pointer: string;
  /** The answer's text, if it is here. */
  readonly answer: string | undefined;
}

/**
 * Queries and patches rightly answer with parts of their input, but from ever different places. So a place counts only
 * if it holds the answer nearly whenever it exists, and chance does not explain that. A whole input is echo's matter.
 */
export function leaksIn(cases: readonly Case[]): Leak[] {
  return [...groupBy(cases, ({ kind }) => kind)].flatMap(([kind, own]) =>
    [...groupBy(own.flatMap(sightingsIn), ({ pointer }) => pointer)].flatMap(([pointer, sightings]) => {
      const hits = sightings.filter(({ answer }) => answer !== undefined);
      const answers = new Set(hits.map(({ answer }) => answer as string));
      const isRule = hits.length >= 0.9 * sightings.length && hits.length >= own.length / 10;
      const isNoChance = answers.size >= 3 || (answers.size === 2 && hits.length >= 6);
      const counts = TELLING_NAME.test(pointer)
        ? hits.length > 0 && hits.length >= sightings.length / 2
        : isRule && (isNoChance || [...answers].some(({ length }) => length >= DISTINCTIVE));
      return counts ? [{ kind, pointer, cases: [...new Set(hits.map(({ testCase }) => testCase))] }] : [];
    }),
  );
}

function sightingsIn(testCase: Case): Sighting[] {
  return turnsOf(testCase).flatMap(({ input, expect }) => {
    const answers = witnessesOf(expect).flatMap((reply): Json[] =>
      reply.type === "value" ? [reply.value] : reply.type === "refusal" && reply.name ? [reply.name] : [],
    );
    if (input === undefined || answers.length === 0) return [];
    return nodesOf(input).flatMap(({ path, value }) => {
      const found = answers.find((answer) => (path.length > 0 && jsonEqual(answer, value)) || quotes(value, answer));
      // A refusal's name is seldom where values are, and its absence there says nothing.
      if (found === undefined && expect?.error !== undefined) return [];
      return { testCase, pointer: printPointer(path), answer: found === undefined ? undefined : printJson(found) };
    });
  });
}

const quotes = (text: Json, answer: Json): boolean =>
  typeof text === "string" &&
  typeof answer === "string" &&
  answer.length + 2 >= DISTINCTIVE &&
  text !== answer &&
  text.includes(answer);
