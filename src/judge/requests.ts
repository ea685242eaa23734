import type { Json } from "../json/index.ts";
import { counted } from "../text/visible.ts";
import type { Case } from "./case.ts";
import type { CustomJudge } from "./judge.ts";
import type { Observation } from "./observation.ts";
import type { Mismatch } from "./oracles/kind.ts";
import { type PatternFailure, patternFailures, withoutPointers } from "./patterns/match.ts";
import type { Variables } from "./patterns/variables.ts";
import { REQUESTS } from "./script.ts";

/** Where the requests break the case's pattern. With no pattern and no judge, there must be one for each reply. */
export function requestFailures(
  { http, compare }: Case,
  { requests }: Observation,
  variables: Variables | undefined,
  hasJudge: boolean,
): PatternFailure[] {
  if (http === undefined || (http.requests === undefined && hasJudge)) return [];
  const pattern = http.requests ?? { $length: http.replies?.length ?? 0 };
  return patternFailures(pattern, requests as Json, { compare: withoutPointers(compare), variables, shape: REQUESTS });
}

/**
 * What `byOracle` says of requests that have no pattern, so that a judge which defers to it cannot pass a subject that
 * opened no socket. A judge that takes the list may allow any other number; one that doesn't gets the usual rule.
 */
export function countMismatch({ http }: Case, { requests }: Observation, judge: CustomJudge): Mismatch | undefined {
  if (http === undefined || http.requests !== undefined) return undefined;
  const expected = http.replies?.length ?? 0;
  const takesList = judge.length > 3;
  if (takesList && requests.length === 0 && http.otherwise)
    return { message: "The script expects a request, and the subject made none." };
  if (requests.length === expected || (takesList && requests.length > 0)) return undefined;
  return { message: `The script expects ${counted(expected, "request")}, and the subject made ${requests.length}.` };
}
