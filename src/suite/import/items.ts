import { isArray, isObject } from "../../json/index.ts";
import type { Fields } from "./fields.ts";
import { type DataRecord, parseEach, recordsBelow, wildcardsOf } from "./records.ts";
import type { RulePath } from "./rule-path.ts";

/**
 * Compiles a part of a rule that has an `each` of its own, which leads from a record to its items, such as its steps.
 * What `compile` builds may use the new wildcards, and takes an item as its record.
 */
export function compileItems<T>(
  each: string,
  fields: Fields,
  site: RulePath,
  compile: () => T,
): [compiled: T, itemsOf: (record: DataRecord) => DataRecord[]] {
  const steps = parseEach(each, site);
  const itemsOf = (record: DataRecord): DataRecord[] => {
    const { file, path, value = file.document().value, bound, siblings, escapesBraces, lacks } = record;
    if (lacks) return [];
    const items = recordsBelow(file, { value, path }, bound, steps, site, fields.leftOut);
    return items.filter((item) => isUsable(item, fields)).map((item) => ({ ...item, siblings, escapesBraces }));
  };
  return [fields.within(wildcardsOf(steps), site, compile), itemsOf];
}

/** A list that is empty, or optional and absent, has no items. Anything else that gives none is counted. */
function isUsable({ error, omission, lacks, value, place }: DataRecord, { leftOut }: Fields): boolean {
  if (error) throw error();
  if (omission === undefined) return true;
  const isEmpty = (isArray(value) || isObject(value)) && Object.keys(value).length === 0;
  if (!lacks && !isEmpty) leftOut.add("record", omission, place());
  return false;
}
