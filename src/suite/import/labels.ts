import type { Json } from "../../json/index.ts";
import { type Choices, compileChoices } from "./choices.ts";
import { allHold, clausesOf } from "./conditions.ts";
import type { Fields } from "./fields.ts";
import { compileItems } from "./items.ts";
import type { DataRecord } from "./records.ts";
import type { Label, Labels } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";
import { jsonTemplate, type Template } from "./template.ts";

const nameOf = (label: Label, fields: Fields, site: RulePath): Template<Json> =>
  typeof label === "string" ? jsonTemplate(label, fields, site) : jsonTemplate(label.name, fields, site.below("name"));

export const compileLevels = (written: Labels | undefined, fields: Fields, site: RulePath): Choices<Json> =>
  compileChoices(written, (label: Label, at) => nameOf(label, fields, at), fields, site);

/** Gives the names of all the items that are for a record. */
export function labelsTemplate(written: Labels | undefined, fields: Fields, parent: RulePath): Template<Json> {
  if (written === undefined) return () => undefined;
  const items = parent.items(written).map(([label, site]): ((record: DataRecord) => (Json | undefined)[]) => {
    const compile = (): Template<Json> => {
      const clauses = clausesOf(typeof label === "string" ? undefined : label.where, fields, site.below("where"));
      const name = nameOf(label, fields, site);
      return (record) => (allHold(clauses, record) ? name(record) : undefined);
    };
    const each = typeof label === "string" ? undefined : label.each;
    const [name, itemsOf] = each ? compileItems(each, fields, site.below("each"), compile) : [compile()];
    return (record) => (itemsOf?.(record) ?? [record]).map(name);
  });
  return (record) => {
    const names = items.flatMap((item) => item(record)).flatMap((name) => name ?? []);
    return names.length > 0 ? [...new Set(names)] : undefined;
  };
}
