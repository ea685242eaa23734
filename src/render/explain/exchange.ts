import { isNumber, parsePointer, valueAt } from "../../json/index.ts";
import type { FailedPart, StoredHttp, StoredReply } from "../../judge/result.ts";
import { PAST_THE_END } from "../../judge/script.ts";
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
export function exchangeSteps({
  requests,
  replies,
  otherwise,
  failedParts = [],
  moreRequests = 0,
}: StoredHttp): ExchangeStep[] {
  const { least, most } = allowedCount(failedParts, requests.length + moreRequests);
  const wanted = moreRequests > 0 ? 0 : Math.min(least, requests.length + 1);
  return Array.from({ length: Math.max(requests.length, replies.length, wanted) }, (_, at): ExchangeStep => {
    const request = requests[at];
    const reply = replies[at] ?? otherwise;
    const parts = failedParts.filter((part) => indexOf(part) === at);
    const miscounted = request ? (at >= most ? "extra" : undefined) : at < least ? "missing" : undefined;
    return {
      number: at + 1,
      request: request && `${request.method} ${request.origin ? "{{otherUrl}}" : ""}${request.path}`,
      reply: reply ? describeReply(reply) : `${PAST_THE_END.status}, past the script's end`,
      fault: parts.length > 0 ? "wrong" : miscounted,
      parts,
    };
  });
}

/** The bounds on the number of requests, as far as a failed `$length` tells them. */
function allowedCount(parts: readonly FailedPart[], made: number): { least: number; most: number } {
  const length = valueAt(parts.find((part) => part.pointer === "" && part.length === made)?.expected, ["$length"]);
  const bound = (test: string, otherwise: number): number => {
    const found = isNumber(length) ? length : valueAt(length, [test]);
    return isNumber(found) ? +found : otherwise;
  };
  return { least: bound("$min", 0), most: bound("$max", Infinity) };
}

function describeReply({ status, headers = {}, delay, drop, cutAfter }: StoredReply): string {
  return [
    drop ? "dropped" : status,
    ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
    ...(delay ? [`after ${delay} s`] : []),
    ...(cutAfter === undefined ? [] : [`cut after ${counted(cutAfter, "byte")}`]),
  ].join(", ");
}

/** At most `most` steps in a row, which hold the first marked one and what led to it. */
export function aroundFault(steps: readonly ExchangeStep[], most: number): readonly ExchangeStep[] {
  const first = steps.findIndex(({ fault }) => fault !== undefined);
  const start = Math.max(0, Math.min(first - most + 2, steps.length - most));
  return steps.slice(start, start + most);
}
