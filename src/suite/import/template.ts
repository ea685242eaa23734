import { InvigilError, messageOf, printPlace } from "../../errors.ts";
import type { Json, Member } from "../../json/index.ts";
import { isArray, isObject, membersOf, objectFrom, printJson, printPointer, typeOf } from "../../json/index.ts";
import { escapeBraces } from "../../judge/patterns/variables.ts";
import { type Binding, type Choice, parseText } from "./binding.ts";
import type { BoundValue } from "./data-file.ts";
import type { Field, Fields } from "./fields.ts";
import type { DataRecord } from "./records.ts";
import type { RulePath } from "./rule-path.ts";

/** Evaluates a part of a rule for a record. Returns undefined if an optional binding is absent. */
export type Template<T = BoundValue> = (record: DataRecord) => T | undefined;

/** An error for a record that does not fit the rule. It gives the location of both. */
export function dataError(record: DataRecord, site: RulePath, message: string, hint?: string): InvigilError {
  const place = record.place();
  // A reader module's records may have no lines.
  const which = place.line === undefined ? `The record is ${printPointer(record.path)}.` : undefined;
  const origin = `"${site.path[0]}" at ${printPlace(site.place)} asks for it.`;
  const hints = [which, origin, hint, ...fileWarnings(record)];
  return new InvigilError(message, { place, hint: hints.filter(Boolean).join(" ") });
}

/** An error ends the loading before any warning is shown, and one about the record's file may name its cause. */
const fileWarnings = ({ file, path }: DataRecord): string[] =>
  path.length === 0 ? [] : (file.document().warnings ?? []).slice(0, 1).map((warning) => `Note: ${warning}.`);

/** Compiles a part of a rule. `mayOmit` is false where an omitted value would weaken an oracle. */
export function template(written: Json, fields: Fields, site: RulePath, mayOmit = true): Template {
  const inner = (item: Json, step: string | number): Template<Json> =>
    withoutBytes(template(item, fields, site.below(step), mayOmit), site.below(step));
  if (isArray(written)) {
    const items = written.map(inner);
    return (record) => items.map((item) => item(record)).filter((item) => item !== undefined);
  }
  if (isObject(written)) {
    const members = membersOf(written).map(([name, item]) => {
      checkKey(name, site.below(name));
      return [name, inner(item, name)] as const;
    });
    return (record) => {
      const filled = members.map(([name, item]) => [name, item(record)] as const);
      return objectFrom(filled.filter(([, item]) => item !== undefined) as Member[]);
    };
  }
  if (typeof written !== "string") return () => written;

  const parts = partsOf(written, fields, site, mayOmit);
  const [only] = parts;
  if (parts.length === 1 && typeof only === "function") return only;
  return (record) => {
    let text = "";
    for (const part of parts) {
      const value = typeof part === "string" ? part : part(record);
      if (value === null || value instanceof Uint8Array || isArray(value) || isObject(value)) {
        const type = value instanceof Uint8Array ? "bytes" : typeOf(value);
        throw dataError(record, site, `a value of type ${type} cannot be part of the text ${JSON.stringify(written)}`);
      }
      text += String(value ?? "");
    }
    return text;
  };
}

export function checkKey(key: string, site: RulePath): void {
  if (key.includes("${")) throw site.error("a key cannot hold a binding");
}

/** Compiles a part of a rule that cannot be bytes, and that may be left out. */
export const jsonTemplate = (written: Json | undefined, fields: Fields, site: RulePath): Template<Json> =>
  written === undefined ? () => undefined : withoutBytes(template(written, fields, site), site);

export function withoutBytes(whole: Template, site: RulePath): Template<Json> {
  return (record) => {
    const value = whole(record);
    if (!(value instanceof Uint8Array)) return value;
    throw dataError(record, site, "bytes can only be a whole input or a whole expected value");
  };
}

/** A template for an id or a description. It takes any value; an absent, null or empty one makes it incomplete. */
export function nameTemplate(
  written: string,
  fields: Fields,
  site: RulePath,
): (record: DataRecord) => { text: string; isIncomplete: boolean } {
  const parts = partsOf(written, fields, site, true).map((part) =>
    typeof part === "string" ? () => part : withoutBytes(part, site),
  );
  return (record) => {
    const texts = parts.map((part) => part(record) ?? "").map((v) => (typeof v === "string" ? v : printJson(v)));
    return { text: texts.join(""), isIncomplete: texts.includes("") };
  };
}

function partsOf(written: string, fields: Fields, site: RulePath, mayOmit: boolean): (string | Template)[] {
  const parts = parseText(written);
  if (parts === undefined) {
    const hint = `The forms are \${test.a}, \${test.a?}, \${test.a ?? "JSON"} and \${test.a | json}. Other names are written test["a b"].`;
    throw site.error(`${JSON.stringify(written)} holds a malformed binding`, hint);
  }
  return parts.map((part) => {
    if (typeof part === "string") return checkLiteral(part, written, fields, site);
    if (part.optional && !mayOmit) {
      throw site.error('"?" here could weaken the oracle', 'Choose among oracles with "where".');
    }
    return bindingTemplate(part, fields, site);
  });
}

/** Rejects a mistyped binding. It would be sent as literal text, and every case that expects an error would pass. */
function checkLiteral(text: string, written: string, fields: Fields, site: RulePath): string {
  const marked = [...text.matchAll(/(?:\$\(?|\{)\s*([A-Za-z_]\w*)((?:\.\w+)+)/g)];
  const bare = text === written && site.path[0] !== "siblings" ? /^([A-Za-z_]\w*)((?:\.\w+)+)$/.exec(text) : null;
  const typo = [...marked, bare].find((match) => match && fields.has(match[1] as string, match[2]?.slice(1)));
  if (!typo) return text;
  const hint = `Did you mean \${${typo[1]}${typo[2]}}? The plain text is written \${${JSON.stringify(text)}}.`;
  throw site.error(`${JSON.stringify(written)} looks like a binding, but is not one`, hint);
}

function bindingTemplate({ choices: written, optional }: Binding, fields: Fields, site: RulePath): Template {
  const choices = written.map((choice) => choiceTemplate(choice, fields, site));
  return (record) => {
    for (const { field, fill } of choices) {
      const value = fill(record);
      if (value === undefined) continue;
      return field && record.escapesBraces && !(value instanceof Uint8Array) ? escapeBraces(value) : value;
    }
    if (optional) return undefined;
    const wanted = choices.map(({ field }) => field?.text).join(" or ");
    const fix = 'Where a field may be absent, add "?" or "?? DEFAULT", or pick records with "where".';
    const hint = [choices[0]?.field?.hint(), fix].filter(Boolean).join(" ");
    throw dataError(record, site, `this record has no ${wanted}`, hint);
  };
}

function choiceTemplate(
  { source, filters }: Choice,
  fields: Fields,
  site: RulePath,
): { field?: Field; fill: Template } {
  const field = "field" in source ? fields.use(source.field, site) : undefined;
  let fill: Template = "literal" in source ? () => source.literal : (field as Field).read;
  for (const name of filters) {
    const [filter, before] = [fields.filters.use(name, site), withoutBytes(fill, site)];
    fill = (record) => {
      const value = before(record);
      try {
        return value === undefined ? undefined : filter(value);
      } catch (error) {
        const what = `${field?.text ?? "the default"} is ${printJson(value as Json).slice(0, 60)}`;
        throw dataError(
          record,
          site,
          `${what}, which "| ${name}" refuses: ${messageOf(error).replace(/^text:1:1 +/, "")}`,
        );
      }
    };
  }
  return { field, fill };
}
