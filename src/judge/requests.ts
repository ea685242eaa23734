import { isArray, isObject, type Json, jsonEqual } from "../json/index.ts";
import type { Case } from "./case.ts";
import type { Observation } from "./observation.ts";
import { patternFailures, withoutPointers } from "./patterns/match.ts";
import type { PatternFailure } from "./patterns/site.ts";
import type { Variables } from "./patterns/variables.ts";
import { unsavedNames, untakenRequests, unusedReplies, unwanted } from "./route-failures.ts";
import {
  hasRoutes,
  type ObservedRequest,
  type Origin,
  REQUESTS,
  refusedOrigins,
  type Script,
  tlsKeyOf,
} from "./script.ts";

/** Where the requests break the case's pattern, its script's counts, or its bad certificates. */
export function requestFailures(
  testCase: Case,
  observed: Observation,
  variables: Variables | undefined,
): PatternFailure[] {
  const { http, compare } = testCase;
  if (http === undefined) return [];
  const { requests, taken, handshakes = [] } = observed;
  const options = { compare: withoutPointers(compare), variables, shape: REQUESTS };
  const written = http.requests === undefined ? [] : patternFailures(http.requests, requests as Json, options);
  const refused = refusedOrigins(http);
  const accepted = requests.findIndex(({ origin }) => refused.includes(origin));
  if (accepted >= 0) return [unwanted(requests[accepted] as ObservedRequest, accepted, ACCEPTED), ...written];
  const untried = refused.filter((origin) => !handshakes.includes(origin)).map(noHandshake);
  const isCounted = givesCount(http.requests);
  if (taken || hasRoutes(http.replies)) {
    const untaken = untakenRequests(testCase, observed, variables, {
      onlyWritten: isCounted,
      takesMore: takesMore(http),
    });
    const unused = unusedReplies(testCase, observed, isCounted);
    const unsaved = unused.length > 0 ? [] : unsavedNames(testCase, observed);
    const hasOnlyOtherwise = !isCounted && takesMore(http) && !http.replies?.length;
    const unasked = hasOnlyOtherwise ? countFailures(http, requests as Json) : [];
    return [...untried, ...untaken, ...unused, ...unsaved, ...unasked, ...written];
  }
  // A pattern that has failed on the number of requests, or for the lack of any, has said it already.
  const isMiscounted = written.some(({ path, length }) => path.length === 0 && length !== undefined);
  const isSaid = isCounted || isMiscounted || (written.length > 0 && requests.length === 0);
  return [...untried, ...(isSaid ? [] : countFailures(http, requests as Json)), ...written];
}

const ACCEPTED = "The subject accepted a certificate that it must refuse.";

/** A subject that fails before it connects must not pass for one that checks certificates. */
const noHandshake = (origin: Origin): PatternFailure => ({
  path: [tlsKeyOf(origin)],
  expected: "a handshake",
  message: "The subject began no TLS handshake, so it refused no certificate.",
});

const countFailures = (http: Script, requests: Json): PatternFailure[] =>
  patternFailures({ $length: impliedCount(http) }, requests);

/** Beside a pattern or a judge, it is not obvious where a count comes from. */
export function countAdvice(
  { http }: Case,
  failures: readonly PatternFailure[],
  hasJudge: boolean,
): string | undefined {
  const [first] = failures;
  if (!http || !first || givesCount(http.requests) || (http.requests === undefined && !hasJudge)) return undefined;
  if (first.path.length > 0 || first.length === undefined || first.length === 0) return undefined;
  if (!jsonEqual(first.expected, { $length: impliedCount(http) })) return undefined;
  return 'Every reply must be used, and every request must take one. To allow another number, put $length: { $min: 1 } in "requests".';
}

/** Whether a pattern over a list says how many items there may be. */
export function givesCount(pattern: Json | undefined): boolean {
  if (!isObject(pattern)) return isArray(pattern);
  const { $length, $equals, $allOf, $anyOf } = pattern;
  return (
    $length !== undefined ||
    isArray($equals) ||
    (isArray($allOf) && $allOf.some(givesCount)) ||
    (isArray($anyOf) && $anyOf.every(givesCount))
  );
}

/** `otherwise` takes further requests only if there is a pattern for them, or no other reply. */
const takesMore = ({ replies = [], otherwise, requests }: Script): boolean =>
  otherwise !== undefined && (requests !== undefined || replies.length === 0);

/** Every reply of a plain list is used, unless it may lie behind a bad certificate. */
function impliedCount(http: Script): Json {
  const { length } = http.replies ?? [];
  if (refusedOrigins(http).length > 0) return takesMore(http) ? { $min: 0 } : { $max: length };
  return takesMore(http) ? { $min: Math.max(length, 1) } : length;
}
