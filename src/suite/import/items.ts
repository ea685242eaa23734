import { isArray, isObject, type Json, printPointer } from "../../json/index.ts";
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
  // A record is walked again for each of its cases.
  const counted = new Set<string>();
  /** A list that is empty, or optional and absent, has no items. Anything else that gives none is counted. */
  const isUsable = ({ error, omission, lacks, value, place, file, path }: DataRecord): boolean => {
    if (error) throw error();
    if (omission === undefined) return true;
    const key = `${file.names.path}#${printPointer(path)}`;
    if (!lacks && !isEmpty(value) && !counted.has(key)) fields.leftOut.add("record", omission, place());
    counted.add(key);
    return false;
  };
  const itemsOf = (record: DataRecord): DataRecord[] => {
    const { file, path, value = file.document().value, bound, siblings, escapesBraces, lacks } = record;
    if (lacks) return [];
    const items = recordsBelow(file, { value, path }, bound, steps, site, fields.leftOut);
    return items.filter(isUsable).map((item) => ({ ...item, siblings, escapesBraces }));
  };
  return [fields.within(wildcardsOf(steps), site, compile), itemsOf];
}

const isEmpty = (value: Json | undefined): boolean =>
  (isArray(value) || isObject(value)) && Object.keys(value).length === 0;
