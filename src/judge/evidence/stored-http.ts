import { type CompareOptions, isArray, isObject, type Json, type Path } from "../../json/index.ts";
import { clipped } from "../../text/visible.ts";
import type { PatternFailure } from "../patterns/site.ts";
import type { FailedPart, StoredHttp, StoredReply } from "../result.ts";
import { DEFAULT_STATUS, type ObservedRequest, type Script, type ScriptedReply } from "../script.ts";
import type { Mask } from "./mask.ts";
import { failedPart, storedParts, withoutUndefined } from "./stored-parts.ts";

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
  { replies = [], otherwise }: Script,
  requests: readonly ObservedRequest[],
  failures: readonly PatternFailure[] | undefined,
  mask: Mask,
  isCutShort: boolean,
  compare: CompareOptions | undefined,
): StoredHttp {
  const kept = requests.slice(0, replies.length + (isCutShort ? 0 : MOST_EXTRA));
  const stored = (failure: PatternFailure): FailedPart => {
    const { actual, ...part } = failedPart(failure, mask);
    if (actual === undefined) return part;
    if (!isOneMember(failure.path, actual)) return { ...part, withheld: true };
    return { ...part, actual: typeof actual === "string" ? clipped(actual, LONGEST_TEXT) : actual };
  };
  return withoutUndefined({
    requests: kept.map(({ method, path, origin }) => ({
      method: mask.secrets.text(method),
      path: clipped(mask.text(path), LONGEST_TEXT),
      ...(origin === "other" && { origin }),
    })),
    moreRequests: isCutShort ? undefined : requests.length - kept.length || undefined,
    replies: replies.map((reply) => storedReply(reply, mask)),
    otherwise: otherwise && storedReply(otherwise, mask),
    failedParts: failures && storedParts(failures, stored, compare),
  });
}

/** Anything larger than one header or member holds times, ports and credentials that the failure doesn't turn on. */
const isOneMember = ([, member]: Path, actual: Json): boolean =>
  member !== undefined && member !== "waited" && (member === "body" || !hasMembers(actual));

const hasMembers = (value: Json): boolean =>
  isArray(value) ? value.some(hasMembers) : isObject(value) && Object.keys(value).length > 0;

function storedReply(
  { status = DEFAULT_STATUS, headers = {}, delay, drop, cutAfter }: ScriptedReply,
  { secrets }: Mask,
): StoredReply {
  const steering = Object.entries(headers)
    .filter(([name]) => STEERING.test(name))
    .map(([name, value]) => [name, secrets.value(value)]);
  const sent = drop ? { drop } : { status, headers: steering.length > 0 ? Object.fromEntries(steering) : undefined };
  return withoutUndefined({ ...sent, delay, cutAfter });
}
