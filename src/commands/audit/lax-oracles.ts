import { passes } from "../../explore/answers.ts";
import { leadsTo, patternsOf } from "../../json/pointer-patterns.ts";
import type { Json } from "../../json/value.ts";
import { type Case, oraclesOf, turnsOf, withTolerated } from "../../judge/case.ts";
import { kindOf, mismatchOf, type Oracle } from "../../judge/oracle.ts";
import { WRONG } from "../../judge/oracles/kind.ts";
import type { Reply } from "../../subject/answer.ts";
import type { Suite } from "../../suite/suite.ts";
import { isEmptySchema } from "./empty-schema.ts";
import { valueReply } from "./examples.ts";

export interface LaxOracle {
  readonly testCase: Case;
  /** Undefined if the suite's judge decides on the case as a whole. */
  readonly turn: number | undefined;
  readonly accepts: "anything" | "any value" | "any object";
}

const NONSENSE = "\u0001 nobody's answer";
const OBJECTS: readonly Json[] = [{ [NONSENSE]: [NONSENSE] }, {}];
const OTHERS: readonly Json[] = [NONSENSE, -48151.62342, null, true, false, 0, "", [], [NONSENSE]];

/** Finds oracles that accept or tolerate nonsense. An opening with no oracle is unchecked on purpose, and is left out. */
export function laxOraclesIn(suite: Suite, cases: readonly Case[]): LaxOracle[] {
  return cases.flatMap((testCase): LaxOracle[] => {
    const turns = turnsOf(testCase);
    if (suite.judge) {
      if (oraclesOf(testCase).some(mayRejectMore)) return [];
      const forms = turns.some(({ tolerate }) => tolerate) ? [testCase, withTolerated(testCase)] : [testCase];
      const accepts = laxness((reply) =>
        forms.some((form) => passes(suite, form, new Array(turns.length).fill(reply))),
      );
      return accepts ? [{ testCase, turn: undefined, accepts }] : [];
    }
    return turns.flatMap(({ expect, tolerate }, turn) => {
      const accepts = laxness((reply) =>
        [expect, tolerate].some((oracle) => oracle && holdsBlindly(oracle, reply, testCase)),
      );
      return accepts ? [{ testCase, turn, accepts }] : [];
    });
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
