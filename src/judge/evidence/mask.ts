import { isArray, isNumber, isObject, type Json, membersOf, objectFrom, printJson } from "../../json/index.ts";
import { NO_SECRETS, type Secrets } from "../../secrets/secrets.ts";
import { quoteRegex } from "../../text/regex.ts";
import type { Observation } from "../observation.ts";
import { asText, type Variables } from "../patterns/variables.ts";

/** Puts `{{NAME}}` in place of what an attempt was given or saved, so that a report is the same from run to run. */
export interface Mask {
  text(text: string): string;
  /** `key` is the name of the member that holds the value, if one does. */
  value(value: Json, key?: string): Json;
  /** For what the case itself says, which is the same in every run. */
  readonly secrets: Secrets;
}

export interface MaskOptions {
  /** For values in which a saved text may have been trimmed or put in lower case. */
  readonly isNormalized?: boolean;
  /** The fewest characters of a saved value that is masked. */
  readonly shortest?: number | undefined;
  /** They go first, since a name put in the middle of a secret would leave the rest of it. */
  readonly secrets?: Secrets;
  /** Takes the machine's paths out of a value's text, which is a program's stderr if the key says so. */
  readonly withoutPaths?: (text: string, key: string) => string;
}

/** A text this long does not turn up inside another by chance. */
const DISTINCTIVE = 8;

/** A longer text is masked only as a whole value. V8 refuses a regular expression with a literal of 32,768 characters. */
const LONGEST_PART = 8192;

// The client's own port differs too, and some errors name it.
const LOOPBACK_PORT = /((?:127\.0\.0\.1|localhost)(?::|%3A|', ))\d{4,5}(?!\d)/gi;

/** All that differs from one attempt at a case to the next, by name. */
export function valuesToMask(
  { placeholderValues, valuesOfOtherCases, taken }: Observation,
  variables: Variables | undefined,
): Variables | undefined {
  if (!placeholderValues && !valuesOfOtherCases && !taken) return variables;
  // A route that is used again saves another value under the same name.
  const earlier = (taken ?? []).flatMap(({ saved = [] }, at) =>
    Array.from(saved, ([name, value]) => [`${name} of request ${at + 1}`, value] as const),
  );
  const placeholders = Object.entries(placeholderValues ?? {});
  return new Map([...placeholders, ...(variables ?? []), ...earlier, ...(valuesOfOtherCases ?? [])]);
}

/** Such as 17 or a81f, where 1 and "ok" are as likely to mean something else. */
const looksLikeId = (text: string): boolean => text.length > 1 && /\d/.test(text);

/** Where in a longer text a saved one is masked: anywhere if it is long, else as a word if it is an id or has four letters, else as a step of a URL. */
function placeOf(part: string): string {
  const quoted = quoteRegex(part);
  // Port 4000 is not a part of port 40001.
  if (part.length >= DISTINCTIVE)
    return `${/^\d+$/.test(part) ? "(?<!\\d)" : ""}${quoted}${/\d$/.test(part) ? "(?!\\d)" : ""}`;
  if (looksLikeId(part)) return String.raw`(?<![A-Za-z\d]|\d[.:])${quoted}(?![A-Za-z\d]|[.:]\d)`;
  const step = String.raw`(?<=(?:^|[\s"'}]|:\d+)(?:/[\w.-]+)+/)${quoted}(?![^\s/?#"'])`;
  // Alone or after a slash, a word may be a member's name.
  const word = String.raw`(?!^${quoted}$)(?<![A-Za-z\d/])${quoted}(?![A-Za-z\d])`;
  return part.length >= DISTINCTIVE / 2 ? `${step}|${word}` : step;
}

/** Puts each part's name in its place, and takes out the ports. */
function namer(parts: ReadonlyMap<string, string>, ports: readonly string[]): (text: string) => string {
  const longestFirst = [...parts.keys()].sort((a, b) => b.length - a.length);
  const anyPart = new RegExp(longestFirst.map(placeOf).join("|") || "(?!)", "g");
  const namedPort = new RegExp(`(port\\W{1,4})(?:${ports.join("|") || "(?!)"})(?!\\d)`, "gi");
  return (text) =>
    text
      .replace(anyPart, (part) => parts.get(part) as string)
      .replace(LOOPBACK_PORT, "$1…")
      .replace(namedPort, "$1…");
}

export function maskFor(variables: Variables | undefined, options: MaskOptions = {}): Mask {
  const { isNormalized = false, shortest = 1, secrets = NO_SECRETS, withoutPaths } = options;
  const wholes = new Map<string, { readonly name: string; readonly isClear: boolean }>();
  const parts = new Map<string, string>();
  const ports: string[] = [];
  for (const [name, given] of variables ?? []) {
    const value = secrets.value(given);
    const spelling = asText(value);
    if (spelling.length < shortest || value === null || typeof value === "boolean") continue;
    const isClear = spelling.length >= DISTINCTIVE / 2 || looksLikeId(spelling);
    if (!wholes.has(printJson(value))) wholes.set(printJson(value), { name, isClear });
    if (isArray(value) || isObject(value) || !spelling.isWellFormed() || spelling.length > LONGEST_PART) continue;
    const normalized = isNormalized ? [spelling.trim(), spelling.trim().toLowerCase()] : [];
    for (const form of [spelling, encodeURIComponent(spelling), ...normalized])
      if (form !== "" && !parts.has(form) && form.length <= LONGEST_PART) parts.set(form, `{{${name}}}`);
    ports.push(...(/^https?:\/\/127\.0\.0\.1:(\d+)$/.exec(spelling)?.slice(1) ?? []));
  }
  const withNames = variables === undefined ? (text: string): string => text : namer(parts, ports);
  const hasContainers = [...(variables?.values() ?? [])].some((saved) => isArray(saved) || isObject(saved));
  const inText = (text: string, key: string): string => withoutPaths?.(withNames(text), key) ?? withNames(text);
  const isPort = (name: string, item: Json): boolean =>
    ports.length > 0 && /port$/i.test(name) && ports.includes(asText(item));
  const inValue = (original: Json, key: string): Json => {
    const isCandidate = wholes.size > 0 && (hasContainers || typeof original === "string" || isNumber(original));
    const whole = isCandidate ? wholes.get(printJson(original)) : undefined;
    // A value such as 1 is taken for the saved one only in a member that is named after it.
    if (whole && (whole.isClear || key.toLowerCase().endsWith(whole.name.toLowerCase()))) return `{{${whole.name}}}`;
    if (typeof original === "string") return inText(original, key);
    // Loops, since callbacks would overflow the stack on the deepest value that is allowed.
    if (isArray(original)) {
      const items: Json[] = [];
      for (const item of original) items.push(inValue(item, key));
      return items.every((item, at) => item === original[at]) ? original : items;
    }
    if (!isObject(original)) return original;
    const members: [string, Json][] = [];
    let isSame = true;
    for (const [name, item] of membersOf(original)) {
      const member: [string, Json] = [inText(name, ""), isPort(name, item) ? "…" : inValue(item, name)];
      isSame &&= member[0] === name && member[1] === item;
      members.push(member);
    }
    return isSame ? original : objectFrom(members);
  };
  return {
    secrets,
    text: (original) => withNames(secrets.text(original)),
    value: (original, key = "") => inValue(secrets.value(original), key),
  };
}
