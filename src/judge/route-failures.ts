// What is wrong with the way in which a case's requests took its routes.
import { isObject, type Json, membersOf } from "../json/index.ts";
import { type Case, turnsOf } from "./case.ts";
import { type Observation, savedUpTo } from "./observation.ts";
import { all, some } from "./patterns/match.ts";
import type { PatternFailure, Truth } from "./patterns/site.ts";
import { savesIn } from "./patterns/syntax.ts";
import type { Variables } from "./patterns/variables.ts";
import { namesUsedIn, savedByRoutes, type Taken, whenFailures } from "./routes.ts";
import { type ObservedRequest, type Origin, REPLIES, refusedOrigins, usesOf } from "./script.ts";

const tooFewUses = (at: number, times: Json, length: number): PatternFailure => ({
  path: [REPLIES, at],
  expected: { $length: times },
  length,
});

/** Whether every request to this origin matches a `when`, or none does. Undefined where more than the origin decides. */
function truthAt(origin: Origin, when: Json, testCase: Case): Truth {
  const of = (part: Json): Truth => truthAt(origin, part, testCase);
  return all(isObject(when) ? membersOf(when) : [], ([key, part]) => {
    if (key === "$allOf") return all(part as Json[], of);
    if (key === "$anyOf") return some(part as Json[], of);
    if (key === "origin")
      return whenFailures({ origin: part }, { origin } as ObservedRequest, testCase, new Map()).length === 0;
    const negated = key === "$not" ? of(part) : undefined;
    return negated === undefined ? undefined : !negated;
  });
}

/** Replies that were used less often than they must be. With `onlyWritten`, just those that have `times`. */
export function unusedReplies(testCase: Case, { taken = [] }: Observation, onlyWritten: boolean): PatternFailure[] {
  const { http = {} } = testCase;
  // A reply behind a bad certificate is there only for a client that accepts it.
  const mayBeRefused = (when: Json = {}): boolean =>
    refusedOrigins(http).some((origin) => truthAt(origin, when, testCase) !== false);
  return (http.replies ?? []).flatMap((reply, at) => {
    const uses = taken.filter((each) => each.reply === at).length;
    const isExcused = (onlyWritten || mayBeRefused(reply.when)) && reply.times === undefined;
    return uses >= usesOf(reply).least || isExcused ? [] : tooFewUses(at, (reply.times ?? 1) as Json, uses);
  });
}

/** A name without a value stays as it is written, and a `$not` of it would hold for anything. */
export function unsavedNames(testCase: Case, observed: Observation): PatternFailure[] {
  const { http } = testCase;
  const names = savedByRoutes(http);
  if (names.length === 0) return [];
  const users = [
    ...turnsOf(testCase).flatMap(({ input, expect, tolerate }, turn) => [
      { who: `Turn ${turn}`, data: input, saved: savedUpTo(observed, turn - 1) },
      { who: `Turn ${turn}`, data: [expect ?? null, tolerate ?? null], saved: savedUpTo(observed, turn) },
    ]),
    { who: '"requests"', data: http?.requests, saved: savedUpTo(observed, Infinity) },
  ];
  for (const { who, data, saved } of users) {
    const name = namesUsedIn(data).find((each) => names.includes(each) && !saved.has(each));
    if (name === undefined) continue;
    const at = http?.replies?.findIndex(({ when = null }) => savesIn(when).includes(name)) as number;
    return [{ ...tooFewUses(at, { $min: 1 }, 0), message: `${who} uses {{${name}}} before a request has saved it.` }];
  }
  return [];
}

/** A request that should not have been made at all. */
export const unwanted = (request: ObservedRequest, at: number, message?: string): PatternFailure => ({
  path: [at],
  expected: { $absent: true },
  actual: request as Json,
  message,
});

/** A client that keeps trying makes any number of them, and the first few say enough. */
const MOST_UNTAKEN = 10;

/**
 * For each request that took no reply, how it broke the `when` that came nearest. With `onlyWritten`, just those that
 * are one too many for a reply that has `times`. With `takesMore`, none that `otherwise` answered.
 */
export function untakenRequests(
  testCase: Case,
  observed: Observation,
  variables: Variables | undefined,
  { onlyWritten, takesMore }: { readonly onlyWritten: boolean; readonly takesMore: boolean },
): PatternFailure[] {
  const isWrong = ({ reply, computed, usedUp }: Taken): boolean => {
    if (reply !== undefined || (computed ? usedUp === undefined : takesMore)) return false;
    return !onlyWritten || testCase.http?.replies?.[usedUp ?? -1]?.times !== undefined;
  };
  const untaken = [...(observed.taken ?? []).entries()].filter(([, taken]) => isWrong(taken));
  const listed = untaken.slice(0, MOST_UNTAKEN).flatMap(([at, taken]) => {
    const request = observed.requests[at] as ObservedRequest;
    const { failures = [] } = nearestReply(testCase, request, taken, variables) ?? {};
    return failures.length > 0
      ? failures.map((each) => ({ ...each, path: [at, ...each.path], eachMore: undefined }))
      : unwanted(request, at);
  });
  const { length } = observed.requests;
  const allowed = { $length: length - untaken.length };
  return untaken.length > MOST_UNTAKEN ? [{ path: [], expected: allowed, length }, ...listed] : listed;
}

/** A wrong path says more than any number of wrong details. */
const distanceOf = (failures: readonly PatternFailure[]): number =>
  failures.reduce((sum, { path: [member] }) => sum + (member === "path" || member === "target" ? 100 : 1), 0);

export function nearestReply(
  testCase: Case,
  request: ObservedRequest,
  { usedUp }: Taken,
  variables: Variables | undefined,
): { readonly at: number; readonly failures: readonly PatternFailure[] } | undefined {
  return (testCase.http?.replies ?? [])
    .flatMap(({ when }, at) => {
      if (when === undefined) return [];
      // A name in its `when` may have been saved again since.
      return { at, failures: at === usedUp ? [] : whenFailures(when, request, testCase, new Map(variables)) };
    })
    .sort((a, b) => distanceOf(a.failures) - distanceOf(b.failures))[0];
}
