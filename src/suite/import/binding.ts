import { type Json, parseJson } from "../../json/index.ts";

/** A name and the steps below it: `test.data`, `test.0`, `test[0]`, `test["a.b"]`. */
export interface FieldName {
  readonly text: string;
  readonly root: string;
  readonly steps: readonly string[];
}

/** `${a ?? b ?? 1}` is the first field that is present, or else the JSON literal. `${a?}` may be absent. */
export interface Binding {
  readonly fields: readonly FieldName[];
  readonly fallback: Json | undefined;
  readonly optional: boolean;
}

const STRING = String.raw`"(?:[^"\\\u0000-\u001f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"`;
const STEP = String.raw`\.([^\s.[\]{}?|"'()]+)|\[(\d+)\]|\[(${STRING})\]`;
const FIELD = new RegExp(String.raw`^(?!(?:true|false|null)\b)([A-Za-z_]\w*)((?:${STEP})*)`);

function fieldAtStartOf(source: string): FieldName | undefined {
  const [text, root = "", rest = ""] = FIELD.exec(source) ?? [];
  if (text === undefined) return undefined;
  const steps = Array.from(
    rest.matchAll(new RegExp(STEP, "g")),
    ([, name, index, quoted]) => name ?? index ?? (JSON.parse(quoted as string) as string),
  );
  return { text, root, steps };
}

export function parseField(text: string): FieldName | undefined {
  const field = fieldAtStartOf(text);
  return field?.text === text ? field : undefined;
}

/** A text's plain parts and bindings, in order. Undefined if a binding is malformed. */
export function parseText(text: string): (string | Binding)[] | undefined {
  const parts: (string | Binding)[] = [];
  let rest = text;
  for (let start = rest.indexOf("${"); start >= 0; start = rest.indexOf("${")) {
    if (start > 0) parts.push(rest.slice(0, start));
    const found = bindingAtStartOf(rest.slice(start + 2), []);
    if (found === undefined) return undefined;
    parts.push(found.binding);
    rest = found.rest;
  }
  return rest === "" ? parts : [...parts, rest];
}

function bindingAtStartOf(text: string, earlier: readonly FieldName[]): { binding: Binding; rest: string } | undefined {
  const source = text.trimStart();
  const field = fieldAtStartOf(source);
  if (field) {
    const fields = [...earlier, field];
    const after = source.slice(field.text.length).trimStart();
    if (after.startsWith("??")) return bindingAtStartOf(after.slice(2), fields);
    const end = /^\??\s*\}/.exec(after)?.[0];
    if (end === undefined) return undefined;
    return { binding: { fields, fallback: undefined, optional: end.startsWith("?") }, rest: after.slice(end.length) };
  }
  // The JSON may hold braces of its own, so the binding ends at the first brace before which it parses.
  for (let end = source.indexOf("}"); end >= 0; end = source.indexOf("}", end + 1)) {
    try {
      const fallback = parseJson(source.slice(0, end));
      return { binding: { fields: earlier, fallback, optional: false }, rest: source.slice(end + 1) };
    } catch {}
  }
  return undefined;
}
