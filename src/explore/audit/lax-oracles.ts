import type { Json } from "../../json/value.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { mismatchOf } from "../../judge/oracle.ts";
import type { Reply } from "../../subject/answer.ts";
import type { Suite } from "../../suite/suite.ts";
import { passes } from "../passes.ts";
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

/** Finds oracles that accept nonsense. An opening with no oracle is unchecked on purpose, and is left out. */
export function laxOraclesIn(suite: Suite, cases: readonly Case[]): LaxOracle[] {
  return cases.flatMap((testCase): LaxOracle[] => {
    const turns = turnsOf(testCase);
    if (suite.judge) {
      const accepts = laxness((reply) => passes(suite, testCase, new Array(turns.length).fill(reply)));
      return accepts ? [{ testCase, turn: undefined, accepts }] : [];
    }
    return turns.flatMap(({ expect }, turn) => {
      const accepts = expect && laxness((reply) => !mismatchOf(expect, reply, testCase.compare));
      // A schema with only optional members accepts nonsense objects, but still constrains real ones.
      return accepts && !(accepts === "any object" && expect.schema) ? [{ testCase, turn, accepts }] : [];
    });
  });
}

function laxness(holds: (reply: Reply) => boolean): LaxOracle["accepts"] | undefined {
  const holdsFor = (values: readonly Json[]): boolean => values.every((value) => holds(valueReply(value)));
  if (!holdsFor(OBJECTS)) return undefined;
  if (!holdsFor(OTHERS)) return "any object";
  return holds({ type: "refusal", name: NONSENSE }) ? "anything" : "any value";
}
