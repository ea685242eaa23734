// Records a case that has an address, a folder or saved values. It is asked twice, and only what holds both times is written.

import { type Answers, oracleFor } from "../../explore/answers.ts";
import type { Json } from "../../json/index.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { filledCase, saveFrom, savesOf, variablesAt, variablesOf } from "../../judge/case-variables.ts";
import { maskFor } from "../../judge/evidence/mask.ts";
import { type Observation, savedUpTo } from "../../judge/observation.ts";
import { mismatchOf, type Oracle } from "../../judge/oracle.ts";
import type { OracleContext } from "../../judge/oracles/kind.ts";
import { escapeBraces, type Variables } from "../../judge/patterns/variables.ts";
import { requestFailures } from "../../judge/requests.ts";
import { savedByRoutes } from "../../judge/routes.ts";
import {
  hasRoutes,
  type ObservedRequest,
  refusedOrigins,
  type Script,
  type ScriptedReply,
  usesOf,
} from "../../judge/script.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import type { Reply } from "../../subject/answer.ts";
import type { Obstacle, OracleChange } from "./changes.ts";
import { hasMask, requestPattern } from "./request-pattern.ts";

export interface RecordedAttempt {
  readonly answers: Answers;
  readonly observed: Observation;
  readonly answerOf: OracleContext["answerOf"];
  readonly secrets: Secrets;
}

const VARIES = "its answer differs from one attempt to the next; write a pattern for it with matches";
const SAVES = "an oracle that saves a value does not hold, and a recorded one would lose the name";
const NO_REQUEST = "the subject made no request, though the script has replies; if that is right, write requests: []";
const NOT_REFUSED = "the subject was not seen to refuse the bad certificate";
const ROUTES_FAIL = "its requests do not fit the script's routes; run the case to see how";
const REQUESTS_VARY = "its requests differ too much from one attempt to the next; write their pattern by hand";

/** The variables as they stand before a turn's oracle is judged. */
function variablesBefore(testCase: Case, { answers, observed }: RecordedAttempt, turn: number): Variables {
  const variables: Variables = new Map([...Object.entries(observed.given), ...savedUpTo(observed, turn)]);
  for (const [at, answer] of answers.slice(0, turn).entries()) saveFrom(testCase, at, answer, variables);
  return variables;
}

/** Data as a suite would have it: with names in place of their values. */
const withNames = (data: Json, variables: Variables, secrets: Secrets): Json =>
  maskFor(variables, { secrets }).value(escapeBraces(data));

export function accepts(testCase: Case, turn: number, key: "expect" | "tolerate", attempt: RecordedAttempt): boolean {
  const { answers, answerOf, observed } = attempt;
  const variables = variablesOf(testCase, answers, observed);
  const oracle = turnsOf(variables ? filledCase(testCase, variables, observed) : testCase)[turn]?.[key];
  const known = variables && variablesAt(variables, observed, turn);
  return !!oracle && !mismatchOf(oracle, answers[turn] as Reply, testCase.compare, answerOf, known);
}

const holds = (testCase: Case, turn: number, attempt: RecordedAttempt): boolean =>
  accepts(testCase, turn, "expect", attempt) || accepts(testCase, turn, "tolerate", attempt);

const requestsHold = (testCase: Case, attempt: RecordedAttempt): boolean =>
  requestFailures(testCase, attempt.observed, variablesBefore(testCase, attempt, Infinity)).length === 0;

const withOracle = (testCase: Case, turn: number, expect: Oracle): Case =>
  turn === 0
    ? { ...testCase, expect }
    : { ...testCase, turns: testCase.turns?.map((each, at) => (at === turn - 1 ? { ...each, expect } : each)) };

/** Every turn must have been answered in each attempt. */
export function variableChanges(
  testCase: Case,
  attempts: readonly [RecordedAttempt, RecordedAttempt],
): OracleChange[] | Obstacle {
  const changes: OracleChange[] = [];
  for (const [turn, { expect: old, restart }] of turnsOf(testCase).entries()) {
    if (restart || attempts.every((attempt) => holds(testCase, turn, attempt))) continue;
    if (savesOf(old).length > 0) return { why: SAVES };
    const { value, ...rest } = oracleFor(attempts[0].answers[turn] as Reply, testCase.compare);
    const variables = variablesBefore(testCase, attempts[0], turn);
    const named = value === undefined ? undefined : withNames(value, variables, attempts[0].secrets);
    // One that still holds a secret goes on as it came, to be refused as any such oracle is.
    if (named !== undefined && hasMask(named)) return [{ turn, old, oracle: { value } }];
    const oracle = named === undefined ? rest : { value: named };
    if (!attempts.every((attempt) => holds(withOracle(testCase, turn, oracle), turn, attempt))) return { why: VARIES };
    changes.push({ turn, old, oracle });
  }
  const { http } = testCase;
  if (!http || (http.requests !== undefined && attempts.every((each) => requestsHold(testCase, each)))) return changes;

  const refused = refusedOrigins(http);
  const isRefusing = ({ observed: { handshakes, requests } }: RecordedAttempt): boolean =>
    refused.every((bad) => handshakes?.includes(bad) && requests.every(({ origin }) => origin !== bad));
  if (!attempts.every(isRefusing)) return { why: NOT_REFUSED };
  const [first = [], second = []] = attempts.map((attempt) => {
    const variables = variablesBefore(testCase, attempt, Infinity);
    // What a route saved is its latest value, which an earlier request need not have had.
    for (const name of savedByRoutes(http)) variables.delete(name);
    return attempt.observed.requests.map(({ waited, origin, turn, hungUp, ...request }, at) => ({
      ...(withNames(request as Json, variables, attempt.secrets) as ObservedRequest),
      ...{ waited, origin, turn, hungUp },
      reply: replyTo(at, http, attempt.observed),
    }));
  });
  const needsRequest = http.otherwise || http.replies?.some((reply) => usesOf(reply).least > 0);
  if (first.length === 0 && needsRequest && !refused.includes("main")) return { why: NO_REQUEST };
  // A recorded list gives the count, and so would excuse a route that the reference itself does not keep to.
  const scriptAlone = { ...testCase, http: { ...http, requests: { $type: "array" } } };
  if (hasRoutes(http.replies) && !attempts.every((each) => requestsHold(scriptAlone, each)))
    return { why: ROUTES_FAIL };
  // It would also fix a number that the script leaves free.
  if (http.replies?.some((reply) => usesOf(reply).least !== usesOf(reply).most))
    return attempts.every((each) => requestsHold(testCase, each)) ? changes : { why: ROUTES_FAIL };
  if (first.length !== second.length) return { why: REQUESTS_VARY };
  const taken = new Set([
    ...variablesBefore(testCase, attempts[0], Infinity).keys(),
    ...savedByRoutes(http),
    "otherUrl",
  ]);
  const requests = requestPattern(first, second, taken);
  if (!attempts.every((each) => requestsHold({ ...testCase, http: { ...http, requests } }, each)))
    return { why: REQUESTS_VARY };
  const old = http.requests === undefined ? undefined : { matches: http.requests };
  return [...changes, { turn: "requests", old, oracle: { matches: requests } }];
}

function replyTo(at: number, { replies = [], otherwise }: Script, { taken }: Observation): ScriptedReply | undefined {
  const { reply = -1, computed } = taken?.[at] ?? { reply: at };
  return computed ?? replies[reply] ?? otherwise;
}
