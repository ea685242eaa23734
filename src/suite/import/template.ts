import { InvigilError, printPlace } from "../../errors.ts";
import { printJson } from "../../json/print.ts";
import { isArray, isObject, type Json, type Member, membersOf, objectFrom, typeOf } from "../../json/value.ts";
import { type Binding, parseText } from "./binding.ts";
import type { Value } from "./data-file.ts";
import type { Fields } from "./fields.ts";
import type { DataRecord } from "./records.ts";
import type { Site } from "./site.ts";

/** Gives a record's value for a part of a rule, or undefined where an optional binding comes to nothing. */
export type Template<T = Value> = (record: DataRecord) => T | undefined;

/** Something in the data that does not suit the rule. It names both places. */
export function misfit(record: DataRecord, site: Site, message: string, hint?: string): InvigilError {
  const asker = `"${site.path[0]}" at ${printPlace(site.place)} asks for it.`;
  return new InvigilError(message, { place: record.place(), hint: hint ? `${asker} ${hint}` : asker });
}

/** `mayOmit` is false where leaving something out would make an oracle ask for less. */
export function template(written: Json, fields: Fields, site: Site, mayOmit = true): Template {
  const inner = (item: Json, step: string | number): Template<Json> =>
    withoutBytes(template(item, fields, site.below(step), mayOmit), site.below(step));
  if (isArray(written)) {
    const items = written.map(inner);
    return (record) => items.map((item) => item(record)).filter((item) => item !== undefined);
  }
  if (isObject(written)) {
    const members = membersOf(written).map(([name, item]) => {
      if (name.includes("${")) throw site.below(name).error("a key cannot hold a binding");
      return [name, inner(item, name)] as const;
    });
    return (record) =>
      objectFrom(
        members
          .map(([name, item]) => [name, item(record)] as const)
          .filter(([, item]) => item !== undefined) as Member[],
      );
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
        throw misfit(record, site, `a value of type ${type} cannot stand inside the text ${JSON.stringify(written)}`);
      }
      text += String(value ?? "");
    }
    return text;
  };
}

export function withoutBytes(whole: Template, site: Site): Template<Json> {
  return (record) => {
    const value = whole(record);
    if (!(value instanceof Uint8Array)) return value;
    throw misfit(record, site, "bytes can only be a whole input or a whole expected value");
  };
}

/** For ids and descriptions, which any value can be a part of. A part that is absent, null or empty is lacking. */
export function nameTemplate(
  written: string,
  fields: Fields,
  site: Site,
): (record: DataRecord) => { text: string; isLacking: boolean } {
  const parts = partsOf(written, fields, site, true).map((part) =>
    typeof part === "string" ? () => part : withoutBytes(part, site),
  );
  return (record) => {
    const texts = parts.map((part) => part(record) ?? "").map((v) => (typeof v === "string" ? v : printJson(v)));
    return { text: texts.join(""), isLacking: texts.includes("") };
  };
}

function partsOf(written: string, fields: Fields, site: Site, mayOmit: boolean): (string | Template)[] {
  const parts = parseText(written);
  if (parts === undefined) {
    const hint = `The forms are \${test.a}, \${test.a?} and \${test.a ?? "JSON"}. Odd names are written test["a b"].`;
    throw site.error(`${JSON.stringify(written)} holds a malformed binding`, hint);
  }
  return parts.map((part) => {
    if (typeof part === "string") return plain(part, written, fields, site);
    if (part.optional && !mayOmit) {
      throw site.error('"?" here could leave an oracle asking for less', 'Choose among oracles with "where".');
    }
    return bound(part, fields, site);
  });
}

/** Text that was meant as a binding would reach every case as it is, and be refused by each that expects an error. */
function plain(text: string, written: string, fields: Fields, site: Site): string {
  const marked = [...text.matchAll(/(?:\$\(?|\{)\s*([A-Za-z_]\w*)((?:\.\w+)+)/g)];
  const bare = text === written && site.path[0] !== "siblings" ? /^([A-Za-z_]\w*)((?:\.\w+)+)$/.exec(text) : null;
  const slip = [...marked, bare].find((match) => match && fields.has(match[1] as string));
  if (!slip) return text;
  const hint = `Did you mean \${${slip[1]}${slip[2]}}? The plain text is written \${${JSON.stringify(text)}}.`;
  throw site.error(`${JSON.stringify(written)} looks like a binding, and is none`, hint);
}

function bound({ fields: names, fallback, optional }: Binding, fields: Fields, site: Site): Template {
  const choices = names.map((name) => fields.mention(name, site));
  return (record) => {
    for (const field of choices) {
      const value = field.read(record);
      if (value !== undefined) return value;
    }
    if (fallback !== undefined || optional) return fallback;
    const wanted = choices.map(({ text }) => text).join(" or ");
    const remedy = 'Where a field may be absent, add "?" or "?? DEFAULT", or pick records with "where".';
    throw misfit(record, site, `this record has no ${wanted}`, [choices[0]?.hint(), remedy].filter(Boolean).join(" "));
  };
}
