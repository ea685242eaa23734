// Turns the requests that a reference made into a pattern that another implementation can be held to.

import {
  isArray,
  isObject,
  type Json,
  jsonEqual,
  type Member,
  membersOf,
  objectFrom,
  printJson,
  typeOf,
  valueAt,
} from "../../json/index.ts";
import { literal } from "../../judge/patterns/syntax.ts";
import type { ObservedRequest, ScriptedReply } from "../../judge/script.ts";
import { maskedNameIn } from "../../secrets/secrets.ts";

/** Headers that an HTTP library adds by itself, which say nothing of the spec. */
const INCIDENTAL =
  /^(?:host|connection|keep-alive|content-length|transfer-encoding|te|expect|date|user-agent|accept-(?:encoding|language|charset)|sec-.*)$/;
/** What libraries accept unless told otherwise: anything at all, or JSON where they are asked to parse it. */
const DEFAULT_ACCEPT = /\*\/\*|^application\/json$/;
/** Their values belong to the adapter, and have no place in a suite. */
const CREDENTIAL = /auth|cookie|secret|password|signature|(?:api|access|session|security)[-_]?(?:key|token)/i;

/** Whether a secret was masked in data whose own braces had been doubled. */
export const hasMask = (data: Json): boolean => maskedNameIn(printJson(data).replaceAll("{{{{", "")) !== undefined;

/** A request, with what it was sent in reply. */
type Exchanged = ObservedRequest & { readonly reply: ScriptedReply | undefined };

/** Gives the pattern for a part that was `first` in one attempt and `second` in another. */
type Generalize = (first: Json, second: Json | undefined, name: string) => Json;

/**
 * The pattern that two attempts' requests have in common. Their texts must already have `{{NAME}}` in place of what the
 * attempt was given or saved. `taken` are the names that the case already uses.
 */
export function requestPattern(
  first: readonly Exchanged[],
  second: readonly Exchanged[],
  taken: ReadonlySet<string>,
): Json[] {
  const generalize = generalizer(first.map(({ reply, ...request }) => request) as Json, taken);
  const hasTurns = first.some(({ turn }) => turn > 0);
  return first.map((request, at) => {
    const other = second[at] as ObservedRequest;
    const part = (name: "path" | "json" | "body"): Json => generalize(request[name] as Json, other[name], name);
    const byName = (name: "query" | "headers" | "form", isWanted: (member: Member) => boolean): Json | undefined => {
      const others = other[name] ?? {};
      const members = membersOf(request[name] ?? {})
        .filter((member) => isWanted(member) && !hasMask(member[0]) && Object.hasOwn(others, member[0]))
        .map(([key, value]): Member => [keyFor(key), looseText(key, value) ?? generalize(value, others[key], key)]);
      return members.length > 0 ? objectFrom(members) : undefined;
    };
    const parts: Record<string, Json | undefined> = {
      method: request.method,
      path: part("path"),
      origin: first.some(({ origin }) => origin === "other") ? request.origin : undefined,
      query: byName("query", () => true),
      headers: withDropped(byName("headers", isDeliberate), request, first),
      json: request.json === undefined ? undefined : part("json"),
      form: byName("form", () => true),
      body: request.json === undefined && !request.form && request.body ? part("body") : undefined,
      turn: hasTurns && request.turn === other.turn ? request.turn : undefined,
      // Whether a client waits out a delay is a matter of timing. Whether it closes a held stream is not.
      hungUp: request.reply?.then === "hold" && request.hungUp === other.hungUp ? request.hungUp : undefined,
      waited: leastWait(first[at - 1]?.reply, [request, other]),
    };
    return objectFrom(Object.entries(parts).filter((member): member is [string, Json] => member[1] !== undefined));
  });
}

const isDeliberate = ([name, value]: Member): boolean =>
  name === "accept" ? !DEFAULT_ACCEPT.test(value as string) : !INCIDENTAL.test(name);

const keyFor = (name: string): string => (name.startsWith("$") ? `$${name}` : name);

/** Of a credential only its scheme is kept, and of a media type not its parameters. */
function looseText(name: string, value: Json): Json | undefined {
  if (typeof value !== "string" || /\{\{(?!secret )\w/.test(value.replaceAll("{{{{", ""))) return undefined;
  if (name === "content-type" && !hasMask(value)) {
    const mediaType = value.replace(/\s*;.*/s, "");
    return { $regex: `^${mediaType.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")} *(;|$)` };
  }
  if (!CREDENTIAL.test(name)) return undefined;
  const scheme = name.endsWith("authorization") && /^[A-Za-z][\w-]* /.exec(value)?.[0];
  return scheme ? { $regex: `^${scheme}` } : { $type: "string" };
}

/** What comes before the first secret and after the last. Names and doubled braces mean the same in a `$regex`. */
function aroundSecrets(text: string): Json {
  const pieces = text.match(/\{\{\{\{|\{\{[^{}]*\}\}|./gs) ?? [];
  const quoted = pieces.map((piece) => piece.replace(/^[\\^$.*+?()[\]{}|]$/, "\\$&"));
  const [before, after] = [quoted.slice(0, pieces.findIndex(hasMask)), quoted.slice(pieces.findLastIndex(hasMask) + 1)];
  return before.length + after.length > 0
    ? { $regex: `^${before.join("")}[^]+${after.join("")}$` }
    : { $type: "string" };
}

/** A credential that the main origin got and the other did not must stay away from it. */
function withDropped(
  headers: Json | undefined,
  request: ObservedRequest,
  all: readonly ObservedRequest[],
): Json | undefined {
  if (request.origin === "main") return headers;
  const sent = new Set(all.flatMap((each) => Object.keys(each.headers)).filter((name) => CREDENTIAL.test(name)));
  const dropped = [...sent].filter((name) => !Object.hasOwn(request.headers, name));
  const members = [
    ...(isObject(headers) ? membersOf(headers) : []),
    ...dropped.map((name): Member => [name, { $absent: true }]),
  ];
  return members.length > 0 ? objectFrom(members) : undefined;
}

/** Only a wait that the reply before asked for is recorded. Any other is the reference's own choice. */
function leastWait(before: ScriptedReply | undefined, seen: readonly ObservedRequest[]): Json | undefined {
  const [, value] = Object.entries(before?.headers ?? {}).find(([name]) => name.toLowerCase() === "retry-after") ?? [];
  const asked = Number(valueAt(value as Json | undefined, ["dateIn"]) ?? value);
  return asked > 0 && seen.every(({ waited = 0 }) => waited >= asked) ? { $min: asked } : undefined;
}

/** A part that differs between attempts keeps its type. If it recurs in one, as an idempotency key does, it is saved. */
function generalizer(all: Json, taken: ReadonlySet<string>): Generalize {
  const count = (value: Json, wanted: Json): number =>
    isArray(value) || isObject(value)
      ? Object.entries(value).reduce(
          (sum, [key, part]) => sum + (key === "body" || key === "target" ? 0 : count(part, wanted)),
          0,
        )
      : Number(value === wanted);
  const saved = new Map<string, string>();
  const generalize: Generalize = (first, second, name) => {
    if (second !== undefined && jsonEqual(first, second) && !hasMask(first)) return literal(first);
    if (typeof first === "string" && hasMask(first)) return aroundSecrets(first);
    if (isArray(first) && isArray(second) && first.length === second.length)
      return first.map((item, at) => generalize(item, second[at], name));
    if (isObject(first) && isObject(second)) {
      const shared = membersOf(first).filter(([key]) => Object.hasOwn(second, key) && !hasMask(key));
      return objectFrom(shared.map(([key, item]) => [keyFor(key), generalize(item, valueAt(second, [key]), key)]));
    }
    if (typeof first !== "string" || count(all, first) < 2) return { $type: typeOf(first) };
    if (saved.has(first)) return `{{${saved.get(first)}}}`;
    let fresh = /^[A-Za-z_][\w-]*$/.test(name) ? name : "value";
    while (taken.has(fresh) || [...saved.values()].includes(fresh)) fresh += "_";
    saved.set(first, fresh);
    return { $save: fresh };
  };
  return generalize;
}
