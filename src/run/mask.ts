import { isArray, isNumber, isObject, type Json, membersOf, objectFrom, printJson } from "../json/index.ts";
import type { Observation } from "../judge/observation.ts";
import { asText, type Variables } from "../judge/patterns/variables.ts";
import { quoteRegex } from "../text/regex.ts";

/** Puts `{{NAME}}` in place of what an attempt was given or saved, so that a report is the same from run to run. */
export interface Mask {
  text(text: string): string;
  value(value: Json): Json;
}

/** A shorter value, such as 1 or "ok", turns up by chance, and its name would mislead there. */
const SHORTEST = 4;

/** A longer text is masked only as a whole value. V8 refuses a regular expression with a literal of 32,768 characters. */
const LONGEST_PART = 8192;

const NO_MASK: Mask = { text: (text) => text, value: (value) => value };

// The client's own port differs too, and some errors name it.
const LOOPBACK_PORT = /((?:127\.0\.0\.1|localhost)(?::|%3A|', ))\d{4,5}(?!\d)/gi;

/** All that differs from one attempt at a case to the next, by name. */
export function hiddenIn({ standIns, ofOthers }: Observation, variables: Variables | undefined): Variables | undefined {
  if (!standIns && !ofOthers) return variables;
  return new Map([...Object.entries(standIns ?? {}), ...(variables ?? []), ...(ofOthers ?? [])]);
}

/** `isNormalized` is for values in which a saved text may have been trimmed or put in lower case. */
export function maskFor(variables: Variables | undefined, isNormalized = false): Mask {
  if (variables === undefined) return NO_MASK;
  const wholes = new Map<string, string>();
  const parts = new Map<string, string>();
  const ports: string[] = [];
  for (const [name, value] of variables) {
    const spelling = asText(value);
    if (spelling.length < SHORTEST || value === null || typeof value === "boolean") continue;
    if (!wholes.has(printJson(value))) wholes.set(printJson(value), `{{${name}}}`);
    if (isArray(value) || isObject(value) || !spelling.isWellFormed() || spelling.length > LONGEST_PART) continue;
    const normalized = isNormalized
      ? [spelling.trim(), spelling.trim().toLowerCase()].filter(({ length }) => length >= SHORTEST)
      : [];
    for (const form of [spelling, encodeURIComponent(spelling), ...normalized])
      if (!parts.has(form) && form.length <= LONGEST_PART) parts.set(form, `{{${name}}}`);
    ports.push(...(/^http:\/\/127\.0\.0\.1:(\d+)$/.exec(spelling)?.slice(1) ?? []));
  }
  const longestFirst = [...parts.keys()].sort((a, b) => b.length - a.length);
  const anyPart = new RegExp(longestFirst.map(asWholeNumber).join("|") || "(?!)", "g");
  const namedPort = new RegExp(`(port\\W{1,4})(?:${ports.join("|") || "(?!)"})(?!\\d)`, "gi");
  const hasContainers = [...variables.values()].some((saved) => isArray(saved) || isObject(saved));

  const text = (original: string): string =>
    original
      .replace(anyPart, (part) => parts.get(part) as string)
      .replace(LOOPBACK_PORT, "$1…")
      .replace(namedPort, "$1…");
  const value = (original: Json): Json => {
    const name = hasContainers || typeof original === "string" || isNumber(original) ? printJson(original) : "";
    if (wholes.has(name)) return wholes.get(name) as string;
    if (typeof original === "string") return text(original);
    if (isArray(original)) return original.map(value);
    if (!isObject(original)) return original;
    const isPort = (key: string, item: Json): boolean => /port$/i.test(key) && ports.includes(asText(item));
    return objectFrom(membersOf(original).map(([key, item]) => [text(key), isPort(key, item) ? "…" : value(item)]));
  };
  return { text, value };
}

/** Port 4000 is not a part of port 40001. */
const asWholeNumber = (part: string): string =>
  `${/^\d+$/.test(part) ? "(?<!\\d)" : ""}${quoteRegex(part)}${/\d$/.test(part) ? "(?!\\d)" : ""}`;
