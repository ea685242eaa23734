import { irregularMembers, isArray, isObject, type Json, JsonNumber, membersOf } from "./value.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what JSON must escape
const MAY_NEED_ESCAPE = /["\\\u0000-\u001f\ud800-\udfff]/;

/** A string as JSON: only quote, backslash, controls and lone surrogates are escaped. */
export const quote = (text: string): string => (MAY_NEED_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`);

/** Every code unit of a text as a JSON escape. */
export const escapeUnits = (text: string): string =>
  text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Compact JSON text, with numbers and members as they were written. */
export const printJson = (value: Json): string => (isPlainJson(value) ? JSON.stringify(value) : print(value, false));

/** Compact JSON text with names in code point order and numbers as spelt: what digests hash. */
export const canonicalJson = (value: Json): string => print(value, true);

/** JSON text with a line for each item. */
export function prettyJson(value: Json, indent = ""): string {
  const inner = `${indent}  `;
  if (isArray(value) && value.length > 0) {
    return `[\n${value.map((item) => inner + prettyJson(item, inner)).join(",\n")}\n${indent}]`;
  }
  if (isObject(value) && membersOf(value).length > 0) {
    const lines = membersOf(value).map(([name, item]) => `${inner}${quote(name)}: ${prettyJson(item, inner)}`);
    return `{\n${lines.join(",\n")}\n${indent}}`;
  }
  return printJson(value);
}

/** Orders strings by code point. JavaScript's own order puts U+10000 before U+E000. */
export function byCodePoint(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let at = 0; at < length; at++) {
    const x = a.charCodeAt(at);
    const y = b.charCodeAt(at);
    if (x === y) continue;
    if (x < 0xd800 && y < 0xd800) return x - y;
    const inPair =
      at > 0 && (a.codePointAt(at - 1) !== a.charCodeAt(at - 1) || b.codePointAt(at - 1) !== b.charCodeAt(at - 1));
    const from = inPair ? at - 1 : at;
    return (a.codePointAt(from) as number) - (b.codePointAt(from) as number);
  }
  return a.length - b.length;
}

/** Whether `JSON.stringify`, which is several times faster, would lose nothing. */
export function isPlainJson(value: Json | undefined): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (isArray(value)) return value.every(isPlainJson);
  if (value instanceof JsonNumber || irregularMembers(value)) return false;
  for (const name in value) if (!isPlainJson(value[name])) return false;
  return true;
}

function print(value: Json, sorted: boolean): string {
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof JsonNumber) return value.text;
  let text = "";
  if (isArray(value)) {
    for (let at = 0; at < value.length; at++) text += (at === 0 ? "" : ",") + print(value[at] as Json, sorted);
    return `[${text}]`;
  }
  const irregular = irregularMembers(value);
  if (irregular) {
    const members = sorted ? irregular.toSorted(([a], [b]) => byCodePoint(a, b)) : irregular;
    return `{${members.map(([name, item]) => `${quote(name)}:${print(item, sorted)}`).join(",")}}`;
  }
  const names = Object.keys(value);
  for (const name of sorted ? names.sort(byCodePoint) : names) {
    const item = value[name];
    // Typed records leave optional members undefined.
    if (item !== undefined) text += `${text === "" ? "" : ","}${quote(name)}:${print(item, sorted)}`;
  }
  return `{${text}}`;
}
