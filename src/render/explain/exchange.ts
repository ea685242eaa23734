import { isNumber, isObject, type Json, parsePointer, valueAt } from "../../json/index.ts";
import type { StoredHttp, StoredHttpRequest, StoredReply } from "../../judge/evidence/stored-http.ts";
import { describePattern } from "../../judge/patterns/describe.ts";
import type { FailedPart } from "../../judge/result.ts";
import { type HeaderValue, hasRoutes, PAST_THE_END, REPLIES, usesOf } from "../../judge/script.ts";
import { counted } from "../../text/visible.ts";

/** A request beside its reply. Its texts come from users, and have not been through `visible`. */
export interface ExchangeStep {
  /** From 1. */
  readonly number: number;
  /** Undefined for a reply that no request took. */
  readonly request: string | undefined;
  readonly reply: string;
  /** Why this step is marked, if it is. */
  readonly fault: "wrong" | "missing" | "extra" | undefined;
  /** The parts of this request that broke the pattern. */
  readonly parts: readonly FailedPart[];
}

export const NOT_MADE = "(no request)";

const indexOf = ({ pointer }: FailedPart): number => Number(parsePointer(pointer)?.[0]);

/** Each request that a report lists, and then each reply that was left over. */
export function exchangeSteps(http: StoredHttp): ExchangeStep[] {
  const { requests, replies, otherwise, failedParts = [], moreRequests = 0 } = http;
  const { least, most } = allowedCount(failedParts, requests.length + moreRequests);
  const isRouted = hasRoutes(replies) || requests.some(({ reply }) => reply !== undefined);
  const unused = failedParts.flatMap(({ pointer }) => {
    const [first, at] = parsePointer(pointer) ?? [];
    return first === REPLIES ? Number(at) : [];
  });
  const wanted = moreRequests > 0 ? 0 : Math.min(least, requests.length + 1);
  const length = Math.max(requests.length + unused.length, isRouted ? 0 : replies.length, wanted);
  return Array.from({ length }, (_, at): ExchangeStep => {
    const request = requests[at];
    const left = unused[at - requests.length];
    const parts = failedParts.filter((part) => indexOf(part) === at);
    const isMissing = request === undefined && (at < least || left !== undefined);
    const isExtra = request && (at >= most || parts.some(isUnwanted));
    const inList = replies[at] ?? otherwise;
    const listed = inList ? describeReply(inList) : `${PAST_THE_END.status}, past the script's end`;
    return {
      number: at + 1,
      request: request && `${request.method} ${request.origin ? "{{otherUrl}}" : ""}${request.path}`,
      reply: !isRouted
        ? listed
        : request
          ? describeTaken(request, http)
          : left === undefined
            ? ""
            : describeRoute(left, http),
      fault: isMissing ? "missing" : parts.some((part) => !isUnwanted(part)) ? "wrong" : isExtra ? "extra" : undefined,
      parts,
    };
  });
}

/** A report leaves out the requests that a client may make any number of times. */
export const unlistedIn = ({ replies }: StoredHttp): string | undefined =>
  replies.some((reply) => usesOf(reply).most === Infinity)
    ? "Further uses of a reply that has no $max may not be listed."
    : undefined;

/** Whether the request should not have been made at all. */
export const isUnwanted = ({ pointer, expected }: FailedPart): boolean =>
  parsePointer(pointer)?.length === 1 && valueAt(expected, ["$absent"]) === true;

/** The bounds on the number of requests, as far as a failed `$length` tells them. */
function allowedCount(parts: readonly FailedPart[], made: number): { least: number; most: number } {
  const length = valueAt(parts.find((part) => part.pointer === "" && part.length === made)?.expected, ["$length"]);
  const bound = (test: string, otherwise: number): number => {
    const found = isNumber(length) ? length : valueAt(length, [test]);
    return isNumber(found) ? +found : otherwise;
  };
  return { least: bound("$min", 0), most: bound("$max", Infinity) };
}

function describeTaken({ reply, computed, nearest }: StoredHttpRequest, { replies, otherwise }: StoredHttp): string {
  if (computed) return `computed: ${describeReply(computed)}`;
  if (isNumber(reply)) return `reply ${+reply + 1}: ${describeReply(replies[+reply] ?? {})}`;
  const near = nearest === undefined ? "" : `; nearest: ${nameRoute(nearest, replies)}`;
  return otherwise
    ? `otherwise: ${describeReply(otherwise)}${near}`
    : `${PAST_THE_END.status}, since it took no reply${near}`;
}

const describeRoute = (at: number, { replies }: StoredHttp): string =>
  `${nameRoute(at, replies)}: ${describeReply(replies[at] ?? {})}`;

/** Such as `reply 2 (POST /batch)`. */
function nameRoute(at: number, replies: readonly StoredReply[]): string {
  const { when } = replies[at] ?? {};
  const word = (part: Json): string => (typeof part === "string" ? part : describePattern(part));
  const words = isObject(when) ? Object.values(when).map(word) : [];
  return `reply ${at + 1}${words.length > 0 ? ` (${words.join(" ")})` : ""}`;
}

const describeHeader = (value: HeaderValue): string =>
  typeof value === "string" ? value : `a date in ${value.dateIn} s`;

const ENDINGS = { end: undefined, hold: "then held", drop: "then dropped" };

function describeReply(reply: StoredReply): string {
  const { status, headers = {}, delay, drop, cutAfter, chunks, chunkBytes, then = "end", early } = reply;
  return [
    drop ? "dropped" : status,
    ...Object.entries(headers).map(([name, value]) => `${name}: ${[value].flat().map(describeHeader)}`),
    early && "early",
    delay && `after ${delay} s`,
    cutAfter !== undefined && `cut after ${counted(cutAfter, "byte")}`,
    chunks && `in ${counted(chunks, "chunk")}`,
    chunkBytes && `in chunks of ${counted(chunkBytes, "byte")}`,
    ENDINGS[then],
  ]
    .filter(Boolean)
    .join(", ");
}

/** At most `most` steps in a row, which hold the first marked one and what led to it. */
export function aroundFault(steps: readonly ExchangeStep[], most: number): readonly ExchangeStep[] {
  const first = steps.findIndex(({ fault }) => fault !== undefined);
  const start = Math.max(0, Math.min(first - most + 2, steps.length - most));
  return steps.slice(start, start + most);
}
