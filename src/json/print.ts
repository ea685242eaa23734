import { irregularMembers, isArray, isObject, type Json, JsonNumber, type Member, membersOf } from "./value.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what JSON must escape
const MAY_NEED_ESCAPE = /["\\\u0000-\u001f\ud800-\udfff]/;

/** A string as JSON: only quote, backslash, controls and lone surrogates are escaped. */
export function quote(text: string): string {
  return MAY_NEED_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`;
}

/** Compact JSON text, with numbers and members as they were written. */
export function printJson(value: Json): string {
  return isPlain(value) ? JSON.stringify(value) : print(value, false);
}

/** Whether `JSON.stringify`, which is several times faster, would lose nothing. */
function isPlain(value: Json | undefined): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (isArray(value)) return value.every(isPlain);
  if (value instanceof JsonNumber || irregularMembers(value)) return false;
  for (const name in value) if (!isPlain(value[name])) return false;
  return true;
}

/** Compact JSON text with names in code point order and numbers as spelt: what digests hash. */
export function canonicalJson(value: Json): string {
  return print(value, true);
}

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
    if (a.charCodeAt(at) === b.charCodeAt(at)) continue;
    const inPair =
      at > 0 && (a.codePointAt(at - 1) !== a.charCodeAt(at - 1) || b.codePointAt(at - 1) !== b.charCodeAt(at - 1));
    const from = inPair ? at - 1 : at;
    return (a.codePointAt(from) as number) - (b.codePointAt(from) as number);
  }
  return a.length - b.length;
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
  if (irregular) return printMembers(irregular, sorted);
  const { names, labels } = layoutOf(Object.keys(value), sorted);
  for (let at = 0; at < names.length; at++) {
    const item = value[names[at] as string];
    // Typed records leave optional members undefined.
    if (item !== undefined) text += (text === "" ? "" : ",") + labels[at] + print(item, sorted);
  }
  return `{${text}}`;
}

interface Layout {
  readonly keys: readonly string[];
  readonly sorted: boolean;
  /** The keys in the order to print them, and each as `"name":`. */
  readonly names: readonly string[];
  readonly labels: readonly string[];
}

// A suite's objects come in few shapes, so each is sorted and quoted once. They are found by their first key.
const layouts = new Map<string | undefined, Layout>();
const MOST_LAYOUTS = 256;

function layoutOf(keys: readonly string[], sorted: boolean): Layout {
  const known = layouts.get(keys[0]);
  if (
    known?.sorted === sorted &&
    known.keys.length === keys.length &&
    keys.every((key, at) => key === known.keys[at])
  ) {
    return known;
  }
  const names = sorted ? keys.toSorted(byCodePoint) : keys;
  const layout = { keys, sorted, names, labels: names.map((name) => `${quote(name)}:`) };
  if (layouts.size >= MOST_LAYOUTS) layouts.clear();
  layouts.set(keys[0], layout);
  return layout;
}

function printMembers(members: readonly Member[], sorted: boolean): string {
  let text = "";
  for (const [name, item] of sorted ? members.toSorted(([a], [b]) => byCodePoint(a, b)) : members) {
    text += `${text === "" ? "" : ","}${quote(name)}:${print(item, sorted)}`;
  }
  return `{${text}}`;
}
