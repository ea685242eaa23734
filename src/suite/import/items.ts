import { isArray, isObject, type Json, printPointer } from "../../json/index.ts";
import type { Fields } from "./fields.ts";
import { type DataRecord, parseEach, recordsBelow, wildcardsOf } from "./records.ts";
import type { RulePath } from "./rule-path.ts";

/**
 * Compiles a part of a rule that has an `each` of its own, which leads from a record to its items, such as its steps.
 * What `compile` builds may use the new wildcards, and takes an item as its record.
 * A list that is empty, or optional and absent, just has no items. With `needsEveryPart`, that holds only for the outermost.
 */
export function compileItems<T>(
  each: string,
  fields: Fields,
  site: RulePath,
  compile: () => T,
  { needsEveryPart = false } = {},
): [compiled: T, itemsOf: (record: DataRecord) => DataRecord[]] {
  const steps = parseEach(each, site);
  const wildcards = wildcardsOf(steps);
  // Reading the innermost wildcard as a field tells of an optional step that no record has.
  const [compiled, innermost] = fields.within(
    wildcards,
    site,
    () => [compile(), fields.use({ text: each, root: wildcards.at(-1) as string, steps: [] }, site)] as const,
  );
  // A record is walked again for each of its cases.
  const counted = new Set<string>();
  const isUsable = (item: DataRecord): boolean => {
    const { error, omission, lacks, value, place, file, path, bound } = item;
    if (error) throw error();
    if (omission === undefined || lacks) innermost.read(item);
    if (omission === undefined) return true;
    const mayBeEmpty = !needsEveryPart || !bound.has(wildcards[0] as string);
    const key = `${file.names.path}#${printPointer(path)}`;
    if (!(mayBeEmpty && (lacks || isEmpty(value))) && !counted.has(key))
      fields.leftOut.add("record", omission, place());
    counted.add(key);
    return false;
  };
  const itemsOf = (record: DataRecord): DataRecord[] => {
    const { file, path, value = file.document().value, bound, siblings, escapesBraces, lacks } = record;
    if (lacks) return [];
    const items = recordsBelow(file, { value, path }, bound, steps, site, fields.leftOut);
    return items.filter(isUsable).map((item) => ({ ...item, siblings, escapesBraces }));
  };
  return [compiled, itemsOf];
}

const isEmpty = (value: Json | undefined): boolean =>
  (isArray(value) || isObject(value)) && Object.keys(value).length === 0;
