import { isArray, isObject, type Json, type Member, valueAt } from "../../json/index.ts";
import { ORACLE_KINDS, type Oracle } from "../../judge/oracle.ts";
import { type Choices, compileChoices } from "./choices.ts";
import type { Fields } from "./fields.ts";
import { patternTemplate } from "./patterns.ts";
import type { DataRecord } from "./records.ts";
import type { CaseRule, OracleChoice, OracleRule } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";
import { dataError, template, withoutBytes } from "./template.ts";

export const compileOracles = (written: CaseRule["expect"], fields: Fields, site: RulePath): Choices<Oracle> =>
  compileChoices(
    written,
    ({ where: _, ...oracle }: OracleChoice, at) => oracleTemplate(oracle, fields, at),
    fields,
    site,
  );

function oracleTemplate(oracle: OracleRule, fields: Fields, parent: RulePath): (record: DataRecord) => Oracle {
  const [key, written] = Object.entries(oracle)[0] as Member;
  const site = parent.below(key);
  if (ORACLE_KINDS.get(key)?.parts && isArray(written)) {
    const parts = written.map((part, at) => oracleTemplate(part as OracleRule, fields, site.below(at)));
    return (record) => ({ [key]: parts.map((part) => part(record)) });
  }
  // A binding may turn out to be a map, which would make it a pattern.
  if (ORACLE_KINDS.get(key)?.patternOver) {
    const pattern = patternTemplate(written, fields, site);
    return (record) => ({ [key]: pattern(record) });
  }
  // Optional bindings are safe inside `value`: an omitted member must then be absent from the answer too.
  // Inside `includes` they say "where the record has it", as long as something is left to check.
  const fill = template(
    written,
    fields,
    site,
    (key === "value" || key === "includes") && (isObject(written) || isArray(written)),
  );
  if (key === "value") {
    return (record) => {
      const value = fill(record);
      if (value instanceof Uint8Array) return { valueBase64: Buffer.from(value).toString("base64") };
      return { value: value as Json };
    };
  }
  const json = withoutBytes(fill, site);
  if (key === "includes") {
    return (record) => {
      const includes = json(record) as Json;
      if (keepsAnyPart(written, includes)) return { includes };
      throw dataError(record, site, 'this record has none of the fields of "includes", so nothing would be checked');
    };
  }
  if (key !== "valueIn") return (record) => ({ [key]: json(record) });
  return (record) => {
    const values = json(record);
    if (isArray(values) && values.length > 0) return { anyOf: values.map((value) => ({ value })) };
    throw dataError(record, site, '"valueIn" needs a list of one value or more, and this record has none');
  };
}

function keepsAnyPart(written: Json, filled: Json | undefined): boolean {
  const members = isObject(written) ? Object.entries(written) : [];
  if (members.length === 0) return filled !== undefined;
  return members.some(([name, part]) => keepsAnyPart(part, valueAt(filled, [name])));
}
