import { isArray, isObject, type Json, type Path } from "../../json/index.ts";
import { clipped } from "../../text/visible.ts";
import type { Case } from "../case.ts";
import type { Observation } from "../observation.ts";
import type { PatternFailure } from "../patterns/site.ts";
import { soleName, type Variables } from "../patterns/variables.ts";
import type { FailedPart } from "../result.ts";
import { nearestReply } from "../route-failures.ts";
import { savedByRoutes, type Taken } from "../routes.ts";
import { DEFAULT_STATUS, foreseenRequests, type ObservedRequest, type Script, type ScriptedReply } from "../script.ts";
import type { Mask } from "./mask.ts";
import { failedPart, storedParts, withoutUndefined } from "./stored-parts.ts";

export type StoredReply = Pick<
  ScriptedReply,
  "times" | "status" | "headers" | "delay" | "drop" | "cutAfter" | "chunkBytes" | "then" | "early"
> & {
  /** Only its `method` and `path`. */
  readonly when?: Json;
  /** How many there are. */
  readonly chunks?: number;
};

export type StoredHttpRequest = {
  readonly method: string;
  readonly path: string;
  readonly origin?: "other";
  /** The position of the reply that it took, or null for none. Absent where request N simply got reply N. */
  readonly reply?: number | null;
  /** What a suite's module sent. */
  readonly computed?: StoredReply;
  /** If it took no reply, the position of the one whose `when` came nearest. */
  readonly nearest?: number;
};

/** A failing case's exchange with its server. A request that took none of `replies` got `otherwise` or a 500. */
export type StoredHttp = {
  readonly requests: readonly StoredHttpRequest[];
  /** How many were made beyond those listed. */
  readonly moreRequests?: number;
  readonly replies: readonly StoredReply[];
  readonly otherwise?: StoredReply;
  /** Their pointers lead into the list of requests, or are `/replies/N`, `/tls` or `/otherTls`. */
  readonly failedParts?: readonly FailedPart[];
};

/** Requests past the script's end that a report lists. */
const MOST_EXTRA = 10;
const LONGEST_TEXT = 2000;

/** The headers that tell a client what to do next. The others stay in the suite, as one may be a credential. */
const STEERING = /^(?:retry-after|location|link)$/i;

/**
 * What a report keeps of a failing case's exchange. `isCutShort` is for a case that broke down: how many requests it
 * made past the script's end depends on when it was stopped.
 */
export function storedHttp(
  testCase: Case,
  observed: Observation,
  failures: readonly PatternFailure[] | undefined,
  { variables, mask, isCutShort }: { variables: Variables | undefined; mask: Mask; isCutShort: boolean },
): StoredHttp {
  const script = testCase.http as Script;
  const { replies = [], otherwise } = script;
  const { requests, taken } = observed;
  // A client may poll any number of times, which must not change a report. So the others are numbered without those.
  const isListed = (failures ?? []).some(({ path: [at] }) => at === undefined || isPoll(taken?.[at as number]));
  const listed = [...requests.keys()].filter((at) => isListed || isArray(script.requests) || !isPoll(taken?.[at]));
  const kept = listed.slice(0, foreseenRequests(script) + (isCutShort ? 0 : MOST_EXTRA));
  const routeNames = savedByRoutes(script);
  const stored = (failure: PatternFailure): FailedPart => {
    const { path, expected } = failure;
    const renumbered = typeof path[0] === "number" ? path.with(0, listed.indexOf(path[0])) : path;
    const { actual, ...part } = failedPart({ ...failure, path: renumbered }, mask);
    if (actual === undefined) return part;
    // What stands where a saved id should is likely to be another id.
    const isFresh = typeof expected === "string" && routeNames.includes(soleName(expected) ?? "");
    if (!isOneMember(path, actual) || isFresh) return { ...part, withheld: true };
    return { ...part, actual: typeof actual === "string" ? clipped(actual, LONGEST_TEXT) : actual };
  };
  const storedRequest = (at: number): StoredHttpRequest => {
    const [request, took] = [requests[at] as ObservedRequest, taken?.[at]];
    const { reply = null, computed } = took ?? {};
    return withoutUndefined({
      method: mask.secrets.text(request.method),
      path: clipped(mask.text(request.path), LONGEST_TEXT),
      origin: request.origin === "other" ? request.origin : undefined,
      reply: taken && reply,
      // Its headers may be made of the request's, and differ from run to run.
      computed: computed && storedReply({ ...computed, headers: {} }, mask),
      nearest: took && reply === null && !computed ? nearestReply(testCase, request, took, variables)?.at : undefined,
    });
  };
  return withoutUndefined({
    requests: kept.map(storedRequest),
    moreRequests: isCutShort ? undefined : listed.length - kept.length || undefined,
    replies: replies.map((reply) => storedReply(reply, mask)),
    otherwise: otherwise && storedReply(otherwise, mask),
    failedParts: failures && storedParts(failures, stored, testCase.compare),
  });
}

/** A use past the `$min` of a reply that has no `$max`. */
const isPoll = (taken: Taken | undefined): boolean => taken?.reply !== undefined && !taken.isProgress;

/** The requests in the places that they have in what was stored of them. */
export function listedRequests({ requests, taken }: Observation, stored: StoredHttp): readonly ObservedRequest[] {
  const hasAll = stored.requests.length + (stored.moreRequests ?? 0) === requests.length;
  return hasAll ? requests : requests.filter((_, at) => !isPoll(taken?.[at]));
}

/** Anything larger than one header or member holds times, ports and credentials that the failure doesn't turn on. */
const isOneMember = ([, member]: Path, actual: Json): boolean =>
  member !== undefined && member !== "waited" && (member === "body" || !hasMembers(actual));

const hasMembers = (value: Json): boolean =>
  isArray(value) ? value.some(hasMembers) : isObject(value) && Object.keys(value).length > 0;

function storedReply(reply: ScriptedReply, { secrets }: Mask): StoredReply {
  const {
    when,
    times,
    status = DEFAULT_STATUS,
    headers = {},
    delay,
    drop,
    cutAfter,
    chunks,
    chunkBytes,
    then,
    early,
  } = reply;
  const steering = Object.entries(headers)
    .filter(([name]) => STEERING.test(name))
    .map(([name, value]) => [name, secrets.value(value)]);
  const sent = drop ? { drop } : { status, headers: steering.length > 0 ? Object.fromEntries(steering) : undefined };
  const { method, path } = isObject(when) ? when : ({} as Record<string, Json>);
  const route = when === undefined ? undefined : secrets.value(withoutUndefined({ method, path }) as Json);
  return withoutUndefined({
    when: route,
    times,
    ...sent,
    delay,
    cutAfter,
    chunks: chunks?.length,
    chunkBytes,
    then,
    early,
  });
}
