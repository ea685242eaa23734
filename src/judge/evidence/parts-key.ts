// Words the parts that broke a pattern, for `failureKey`. Pins store this wording.
import { sha256 } from "../../json/digest.ts";
import { type CompareOptions, canonicalJson, type Json, printJson } from "../../json/index.ts";
import { counted } from "../../text/visible.ts";
import type { FailedPart } from "../result.ts";
import { REPLIES } from "../script.ts";
import type { StoredHttp } from "./stored-http.ts";

interface Wording {
  readonly print: (value: Json) => string;
  readonly shorten: (text: string) => string;
}

/** Any further parts are given by their digest. */
const MOST_PARTS = 3;
/** The other members of a request may hold a credential, and gaps files are committed. */
const SPELT_OUT = /^(?:method|path|origin|turn|hungUp)$/;

export const printerFor = (compare: CompareOptions | undefined): ((value: Json) => string) =>
  compare?.memberOrder ? printJson : canonicalJson;

export const shortDigest = (text: string): string => `sha256:${sha256(text).slice(0, 16)}`;

/** Such as `/data/status is 500`. */
export function answerPartsKey(parts: readonly FailedPart[], { print, shorten }: Wording): string {
  const value = (actual: Json): string => shorten(print(actual));
  return listed(parts.map((part) => `${shorten(quoted(part.pointer)) || "the answer"} ${found(part, value)}`));
}

/** Such as `4 requests`, or `request 2 headers/accept is absent`. */
export function requestPartsKey({ requests, failedParts = [] }: StoredHttp, { print, shorten }: Wording): string {
  // Routes leave the order free, so a request is then counted among those that took the same reply.
  const nameOf = (at: number): string => {
    const { reply } = requests[at] ?? {};
    if (reply === undefined) return `request ${at + 1}`;
    const nth = requests.slice(0, at + 1).filter((each) => each.reply === reply).length;
    return reply === null ? `other request ${nth}` : `request ${nth} of reply ${reply + 1}`;
  };
  const keys = failedParts.map((part) => {
    const [, index, ...steps] = part.pointer.split("/");
    if (index === undefined && part.length !== undefined)
      return part.length === 1 ? "1 request" : `${part.length} requests`;
    if (index === REPLIES) return `reply ${Number(steps[0]) + 1} used ${counted(part.length ?? 0, "time")}`;
    if (index === "tls" || index === "otherTls") return `no handshake under ${index}`;
    const member = steps.join("/");
    const request = index === undefined ? "the list of requests" : nameOf(Number(index));
    const value = (actual: Json): string => (SPELT_OUT.test(member) ? shorten : shortDigest)(print(actual));
    return [request, shorten(quoted(member)), found(part, value)].filter(Boolean).join(" ");
  });
  return listed(requests[0]?.reply === undefined ? keys : keys.sort());
}

function found({ actual, length, withheld }: FailedPart, value: (actual: Json) => string): string {
  if (length !== undefined) return `has length ${length}`;
  if (withheld) return "is wrong";
  return actual === undefined ? "is absent" : `is ${value(actual)}`;
}

/** So that no member's name can read as part of the wording. */
const quoted = (pointer: string): string => (/^[\w/~$.-]*$/.test(pointer) ? pointer : printJson(pointer));

export function listed(parts: readonly string[], most: number = MOST_PARTS): string {
  const rest = parts.slice(most);
  const more = rest.length > 0 ? [`and ${rest.length} more ${shortDigest(rest.join(", "))}`] : [];
  return [...parts.slice(0, most), ...more].join(", ");
}

/** A longer value or name is given in a pin by its digest. */
const LONGEST_IN_PIN = 40;

export const shorten = (text: string): string => (text.length <= LONGEST_IN_PIN ? text : shortDigest(text));
