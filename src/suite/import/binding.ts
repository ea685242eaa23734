import { type Json, parseJson } from "../../json/index.ts";

/** A name and the steps below it: `test.data`, `test.0`, `test[0]`, `test["a.b"]`. */
export interface FieldName {
  readonly text: string;
  readonly root: string;
  readonly steps: readonly string[];
}

/** A field or a JSON literal, and the names of the filters that it passes through. */
export interface Choice {
  readonly source: { readonly field: FieldName } | { readonly literal: Json };
  readonly filters: readonly string[];
}

/**
 * `${a ?? b ?? 1}` is the first field that is present, or else the JSON literal. `${a?}` may be absent.
 * `| json` applies to all that stands before it.
 */
export interface Binding {
  readonly choices: readonly Choice[];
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

const FILTERS = String.raw`(?:\s*\|\s*[A-Za-z][\w-]*)*`;
const AFTER_FIELD = new RegExp(String.raw`^(${FILTERS})\s*(?:(\?\?)|(\?)?(${FILTERS})\s*\})`);
const AFTER_LITERAL = new RegExp(String.raw`${FILTERS}\s*\}`, "g");

const filtered = (choices: readonly Choice[], written: string): Choice[] =>
  choices.map(({ source, filters }) => ({ source, filters: [...filters, ...(written.match(/[\w-]+/g) ?? [])] }));

function bindingAtStartOf(text: string, earlier: readonly Choice[]): { binding: Binding; rest: string } | undefined {
  const source = text.trimStart();
  const field = fieldAtStartOf(source);
  if (field) {
    const after = source.slice(field.text.length);
    const [whole, filters, goesOn, optional, later = ""] = AFTER_FIELD.exec(after) ?? [];
    if (whole === undefined) return undefined;
    const choices = filtered([...earlier, { source: { field }, filters: [] }], filters + later);
    const rest = after.slice(whole.length);
    return goesOn ? bindingAtStartOf(rest, choices) : { binding: { choices, optional: optional !== undefined }, rest };
  }
  // The JSON may hold braces of its own, so the binding ends at the first brace before which it parses.
  for (const { 0: end, index } of source.matchAll(AFTER_LITERAL)) {
    try {
      const choices = filtered(
        [...earlier, { source: { literal: parseJson(source.slice(0, index)) }, filters: [] }],
        end,
      );
      return { binding: { choices, optional: false }, rest: source.slice(index + end.length) };
    } catch {}
  }
  return undefined;
}
