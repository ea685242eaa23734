import { isArray, isObject, type Json, jsonEqual } from "../json/index.ts";
import type { Case } from "./case.ts";
import type { Observation } from "./observation.ts";
import { patternFailures, withoutPointers } from "./patterns/match.ts";
import type { PatternFailure } from "./patterns/site.ts";
import type { Variables } from "./patterns/variables.ts";
import { REQUESTS, type Script } from "./script.ts";

/** Where the requests break the case's pattern, or its script's count. */
export function requestFailures(
  { http, compare }: Case,
  { requests }: Observation,
  variables: Variables | undefined,
): PatternFailure[] {
  if (http === undefined) return [];
  const options = { compare: withoutPointers(compare), variables, shape: REQUESTS };
  const written = http.requests === undefined ? [] : patternFailures(http.requests, requests as Json, options);
  // A pattern that has failed on the number of requests, or for the lack of any, has said it already.
  const isMiscounted = written.some(({ path, length }) => path.length === 0 && length !== undefined);
  if (givesCount(http.requests) || isMiscounted || (written.length > 0 && requests.length === 0)) return written;
  return [...patternFailures({ $length: impliedCount(http) }, requests as Json), ...written];
}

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

/** Every reply is used. `otherwise` takes further requests only if there is a pattern for them, or no other reply. */
function impliedCount({ replies = [], otherwise, requests }: Script): Json {
  const takesMore = otherwise !== undefined && (requests !== undefined || replies.length === 0);
  return takesMore ? { $min: Math.max(replies.length, 1) } : replies.length;
}
