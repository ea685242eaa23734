// The tagged values of captured calls, such as `{"invigil.date":"2020-01-31"}`. An adapter faults at one that is ill-formed.
import { isArray, isNumber, isObject, type Json, type Member } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";

type Test = (payload: Json) => boolean;

const matching =
  (pattern: RegExp): Test =>
  (payload) =>
    typeof payload === "string" && pattern.test(payload);

const DATE =
  /^(?!0000)(\d{4}-\d\d-\d\d)(?:T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{6})?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)?)?$/;
const LONGEST_DURATION = 8.6e13;

function isDate(payload: Json): boolean {
  const day = typeof payload === "string" ? DATE.exec(payload)?.[1] : undefined;
  // JavaScript reads 30 February as a day in March.
  return day !== undefined && new Date(day).toJSON()?.startsWith(day) === true;
}

const PAYLOADS: Readonly<Record<string, Test>> = {
  "invigil.bytes": (payload) =>
    typeof payload === "string" && Buffer.from(payload, "base64").toString("base64") === payload,
  "invigil.date": isDate,
  "invigil.duration": (payload) =>
    isNumber(payload) && /^-?\d+(?:\.\d{1,6})?$/.test(String(payload)) && Math.abs(+payload) < LONGEST_DURATION,
  "invigil.set": isArray,
  "invigil.tuple": isArray,
  "invigil.map": (payload) => isArray(payload) && payload.every((pair) => isArray(pair) && pair.length === 2),
  "invigil.number": matching(/^(?:NaN|-?Infinity)$/),
  "invigil.bigint": matching(/^(?:0|-?[1-9]\d*)$/),
  "invigil.undefined": (payload) => payload === null,
  "invigil.object": isObject,
};

/** The name and payload of an object whose one member is named as a tag is. */
export function tagOf(value: Json): Member | undefined {
  const members = isObject(value) ? Object.entries(value) : [];
  return members.length === 1 && members[0]?.[0].startsWith("invigil.") ? members[0] : undefined;
}

export const hasTag = (value: Json | undefined): boolean => nodesOf(value).some((node) => tagOf(node.value));

/** Whether each tag in a value is a known one, with a payload that fits it. */
export function hasWellFormedTags(value: Json): boolean {
  const [name, payload] = tagOf(value) ?? [];
  if (name !== undefined && !PAYLOADS[name]?.(payload as Json)) return false;
  // The payload of `invigil.object` is data, whatever its member is called.
  const whole = payload === undefined ? value : payload;
  return (isArray(whole) ? whole : isObject(whole) ? Object.values(whole) : []).every(hasWellFormedTags);
}
