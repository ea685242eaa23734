import { isArray, isObject, type Json, type Path } from "../../json/index.ts";
import { clipped } from "../../text/visible.ts";
import type { Case } from "../case.ts";
import type { Observation } from "../observation.ts";
import type { PatternFailure } from "../patterns/site.ts";
import type { Variables } from "../patterns/variables.ts";
import type { FailedPart } from "../result.ts";
import { isUntaken, nearestReply } from "../route-failures.ts";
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
  const kept = requests.slice(0, foreseenRequests(script) + (isCutShort ? 0 : MOST_EXTRA));
  const stored = (failure: PatternFailure): FailedPart => {
    const { actual, ...part } = failedPart(failure, mask);
    if (actual === undefined) return part;
    if (!isOneMember(failure.path, actual)) return { ...part, withheld: true };
    return { ...part, actual: typeof actual === "string" ? clipped(actual, LONGEST_TEXT) : actual };
  };
  const storedRequest = (request: ObservedRequest, at: number): StoredHttpRequest => {
    const { reply = null, computed } = taken?.[at] ?? {};
    return withoutUndefined({
      method: mask.secrets.text(request.method),
      path: clipped(mask.text(request.path), LONGEST_TEXT),
      origin: request.origin === "other" ? request.origin : undefined,
      reply: taken && reply,
      // Its headers may be made of the request's, and differ from run to run.
      computed: computed && storedReply({ ...computed, headers: {} }, mask),
      nearest: taken && isUntaken(observed, at) ? nearestReply(testCase, request, variables)?.at : undefined,
    });
  };
  return withoutUndefined({
    requests: kept.map(storedRequest),
    moreRequests: isCutShort ? undefined : requests.length - kept.length || undefined,
    replies: replies.map((reply) => storedReply(reply, mask)),
    otherwise: otherwise && storedReply(otherwise, mask),
    failedParts: failures && storedParts(failures, stored, testCase.compare),
  });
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
