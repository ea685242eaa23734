import { checked } from "../../documents/check.ts";
import { isArray, type Json } from "../../json/value.ts";
import type { DraftCase } from "../assemble.ts";
import { caseFormat } from "../format.ts";
import { allHold, clausesOf } from "./conditions.ts";
import type { Fields } from "./fields.ts";
import type { NamedCase } from "./ids.ts";
import type { Oracles } from "./oracles.ts";
import type { DataRecord } from "./records.ts";
import type { ImportRule, Labels, Where } from "./rule.ts";
import type { RulePath } from "./site.ts";
import { nameTemplate, type Template, template, withoutBytes } from "./template.ts";

/** Gives undefined for a record that has no oracle. */
export type CaseMaker = (record: DataRecord) => NamedCase | undefined;

/** `innermost` is the last wildcard of `each`. */
export function caseMaker(
  rule: ImportRule,
  innermost: string | undefined,
  oracles: Oracles,
  fields: Fields,
  site: RulePath,
): CaseMaker {
  const json = (written: string | undefined, at: RulePath, where?: Where, whereAt = at): Template<Json> => {
    const clauses = clausesOf(where, fields, whereAt);
    const fill = written === undefined ? undefined : withoutBytes(template(written, fields, at), at);
    return (record) => (allHold(clauses, record) ? fill?.(record) : undefined);
  };
  const labels = (written: Labels | undefined, parent: RulePath): Template<Json> => {
    const items = parent
      .items(written)
      .map(([item, at]) =>
        typeof item === "string" ? json(item, at) : json(item.name, at.below("name"), item.where, at.below("where")),
      );
    return (record) => {
      const names = items.map((item) => item(record) ?? []).flatMap((name) => (isArray(name) ? name : [name]));
      return names.length > 0 ? [...new Set(names)] : undefined;
    };
  };

  const id = nameTemplate(rule.id ?? `\${file.slug}`, fields, site.below("id"));
  // An id that names only the file or the group always gets a suffix, or adding a second record would change it.
  const isIdShared =
    innermost !== undefined &&
    !fields.all.some(
      ({ root, steps, site: at }) => at.path[0] === "id" && (root === "key" ? steps[0] : root) === innermost,
    );
  const description = nameTemplate(rule.description ?? "", fields, site.below("description"));
  const input = rule.input === undefined ? undefined : template(rule.input as Json, fields, site.below("input"));
  const [kind, inputBase64, now] = (["kind", "inputBase64", "now"] as const).map((key) =>
    json(rule[key], site.below(key)),
  );
  const tags = labels(rule.tags, site.below("tags"));
  const requires = labels(rule.requires, site.below("requires"));
  const disabled =
    typeof rule.disabled === "object"
      ? json(
          rule.disabled.reason,
          site.below("disabled", "reason"),
          rule.disabled.where,
          site.below("disabled", "where"),
        )
      : json(rule.disabled, site.below("disabled"));
  checkInput(rule, fields, site);

  return (record) => {
    const expect = oracles.of(record);
    const reason = disabled(record);
    if (expect === undefined && rule.expect !== undefined && reason === undefined) return undefined;
    const name = id(record);
    const given = input?.(record);
    const members = {
      id: name.text || undefined,
      kind: kind?.(record),
      description: description(record).text || undefined,
      input: given instanceof Uint8Array ? undefined : given,
      inputBase64: given instanceof Uint8Array ? Buffer.from(given).toString("base64") : inputBase64?.(record),
      now: now?.(record),
      expect,
      tags: tags(record),
      requires: requires(record),
      compare: rule.compare,
      disabled: reason,
    };
    const value = { id: "unnamed", ...Object.fromEntries(Object.entries(members).filter(([, v]) => v !== undefined)) };
    const testCase = checked({ value: value as Json, at: record.place }, caseFormat) as DraftCase;
    testCase.id = name.text;
    testCase.place = record.place;
    return { testCase, needsSuffix: isIdShared || name.isIncomplete };
  };
}

function checkInput(rule: ImportRule, fields: Fields, site: RulePath): void {
  const keys = (["input", "inputBase64"] as const).filter((key) => rule[key] !== undefined);
  const [key] = keys;
  if (key === undefined) throw site.error('"input" is missing', `Bind it to the data, such as input: \${file.text}.`);
  if (keys.length > 1) throw site.below(key).error('there is both an "input" and an "inputBase64"');
  if (!fields.all.some((field) => field.site.path[0] === key)) {
    throw site.below(key).error(`"${key}" holds no binding, so every case would be the same`, `One is written \${…}.`);
  }
}
