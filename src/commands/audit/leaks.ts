import { groupBy } from "../../group-by.ts";
import { type Json, jsonEqual, printJson, printPointer } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { exampleReplies } from "./examples.ts";

/** A path in a kind's inputs that holds the expected answer. */
export interface Leak {
  readonly kind: string;
  readonly pointer: string;
  readonly cases: readonly Case[];
}

const SUSPICIOUS_NAME = /(?:^|[/_-])(?:expect(?:ed)?|answer|oracle|want(?:ed)?|solution|result|output)[^/]*$/i;
/** An answer with at least this many characters of JSON is unlikely to be in an input by chance. */
const DISTINCTIVE_LENGTH = 10;

interface Occurrence {
  readonly testCase: Case;
  readonly pointer: string;
  /** The expected answer's text, if this path holds it. */
  readonly answer: string | undefined;
}

/**
 * Queries and patches rightly answer with parts of their input, but from varying paths. So a path is a leak only if it
 * nearly always holds the answer, and too often for chance. The echo baseline covers a whole input.
 */
export function findLeaks(cases: readonly Case[]): Leak[] {
  return [...groupBy(cases, ({ kind }) => kind)].flatMap(([kind, ofKind]) =>
    [...groupBy(ofKind.flatMap(occurrencesIn), ({ pointer }) => pointer)].flatMap(([pointer, occurrences]) => {
      const hits = occurrences.filter(({ answer }) => answer !== undefined);
      const answers = new Set(hits.map(({ answer }) => answer as string));
      const isConsistent = hits.length >= 0.9 * occurrences.length && hits.length >= ofKind.length / 10;
      const isVaried = answers.size >= 3 || (answers.size === 2 && hits.length >= 6);
      const isLeak = SUSPICIOUS_NAME.test(pointer)
        ? hits.length > 0 && hits.length >= occurrences.length / 2
        : isConsistent && (isVaried || [...answers].some(({ length }) => length >= DISTINCTIVE_LENGTH));
      return isLeak ? [{ kind, pointer, cases: [...new Set(hits.map(({ testCase }) => testCase))] }] : [];
    }),
  );
}

function occurrencesIn(testCase: Case): Occurrence[] {
  return turnsOf(testCase).flatMap(({ input, expect }) => {
    const answers = exampleReplies(expect).flatMap((reply): Json[] =>
      reply.type === "value" ? [reply.value] : reply.type === "refusal" && reply.name ? [reply.name] : [],
    );
    if (input === undefined || answers.length === 0) return [];
    return nodesOf(input).flatMap(({ path, value }) => {
      const found = answers.find((answer) => (path.length > 0 && jsonEqual(answer, value)) || quotes(value, answer));
      // Error names seldom appear where values do, so a case that expects one does not count against a leak.
      if (found === undefined && expect?.error !== undefined) return [];
      return { testCase, pointer: printPointer(path), answer: found === undefined ? undefined : printJson(found) };
    });
  });
}

const quotes = (text: Json, answer: Json): boolean =>
  typeof text === "string" &&
  typeof answer === "string" &&
  answer.length + 2 >= DISTINCTIVE_LENGTH &&
  text !== answer &&
  text.includes(answer);
