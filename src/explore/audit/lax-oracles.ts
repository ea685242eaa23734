import { leadsTo, patternsOf } from "../../json/pointer-patterns.ts";
import { isObject, type Json, membersOf } from "../../json/value.ts";
import { type Case, oraclesOf, turnsOf } from "../../judge/case.ts";
import { kindOf, mismatchOf, type Oracle } from "../../judge/oracle.ts";
import { WRONG } from "../../judge/oracles/kind.ts";
import type { Reply } from "../../subject/answer.ts";
import type { Suite } from "../../suite/suite.ts";
import { passes } from "../answers.ts";
import { isEmptySchema } from "./empty-schema.ts";
import { valueReply } from "./examples.ts";

export interface LaxOracle {
  readonly testCase: Case;
  /** Undefined if the suite's judge decides on the case as a whole, or the oracle is its `requests`. */
  readonly turn: number | undefined;
  readonly accepts: "anything" | "any value" | "any object" | "any number of requests";
}

const NONSENSE = "\u0001 nobody's answer";
const OBJECTS: readonly Json[] = [{ [NONSENSE]: [NONSENSE] }, {}];
const OTHERS: readonly Json[] = [NONSENSE, -48151.62342, null, true, false, 0, "", [], [NONSENSE]];

/** Finds oracles that accept nonsense. An opening with no oracle is unchecked on purpose, and is left out. */
export function laxOraclesIn(suite: Suite, cases: readonly Case[]): LaxOracle[] {
  return cases.flatMap((testCase): LaxOracle[] => {
    const turns = turnsOf(testCase);
    if (suite.judge) {
      if (oraclesOf(testCase).some(mayRejectMore)) return [];
      const accepts = laxness((reply) => passes(suite, testCase, new Array(turns.length).fill(reply)));
      return accepts ? [{ testCase, turn: undefined, accepts }] : [];
    }
    return turns.flatMap(({ expect }, turn) => {
      const accepts = expect && laxness((reply) => holdsBlindly(expect, reply, testCase));
      return accepts ? [{ testCase, turn, accepts }] : [];
    });
  });
}

/** Finds scripts of several replies whose `requests` a client can meet with one, and so without retrying or paging. */
export function uncountedRequestsIn({ judge }: Suite, cases: readonly Case[]): LaxOracle[] {
  // A judge that takes the list may count them itself.
  if (judge && judge.length > 3) return [];
  return cases
    .filter(
      ({ http }) => http && (http.replies?.length ?? 0) + (http.otherwise ? 1 : 0) > 1 && isUncounted(http.requests),
    )
    .map((testCase) => ({ testCase, turn: undefined, accepts: "any number of requests" }));
}

function isUncounted(pattern: Json | undefined): boolean {
  if (!isObject(pattern)) return false;
  return membersOf(pattern).every(([test, argument]) => {
    if (test === "$allOf") return (argument as Json[]).every(isUncounted);
    if (test === "$anyOf") return (argument as Json[]).some(isUncounted);
    return test === "$each" || test === "$type" || test === "$save";
  });
}

const NEGATIONS = patternsOf(["/**/$not", "/**/$absent"]);

/** Whether an oracle may accept all nonsense and still reject real answers, as a schema of optional members does. */
const mayRejectMore = ({ schema, matches }: Oracle): boolean =>
  schema === undefined ? matches !== undefined && leadsTo(NEGATIONS, matches, () => true) : !isEmptySchema(schema);

/** Whether an oracle holds without the help of such a part. */
function holdsBlindly(oracle: Oracle, reply: Reply, testCase: Case): boolean {
  const { compare } = testCase;
  const [kind, argument] = kindOf(oracle);
  if (!kind?.parts || !kind.accepts.includes(reply.type))
    return !mayRejectMore(oracle) && !mismatchOf(oracle, reply, compare);
  return !kind.test(argument, reply, {
    compare,
    answerOf: () => undefined,
    mismatchOf: (part) => (holdsBlindly(part, reply, testCase) ? undefined : WRONG),
  });
}

function laxness(holds: (reply: Reply) => boolean): LaxOracle["accepts"] | undefined {
  const holdsFor = (values: readonly Json[]): boolean => values.every((value) => holds(valueReply(value)));
  if (!holdsFor(OBJECTS)) return undefined;
  if (!holdsFor(OTHERS)) return "any object";
  return holds({ type: "refusal", name: NONSENSE }) ? "anything" : "any value";
}
