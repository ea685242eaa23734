import { type DataFile, deferred, type FileOpener } from "./data-file.ts";
import type { Fields } from "./fields.ts";
import { namesOf, normalPath } from "./find-files.ts";
import type { DataRecord } from "./records.ts";
import type { ImportRule } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";
import { dataError, template } from "./template.ts";

/** Declares a rule's siblings, and gives the function that opens those of a record. */
export function siblingOpener(
  siblings: NonNullable<ImportRule["siblings"]>,
  open: FileOpener,
  fields: Fields,
  parent: RulePath,
): (record: DataRecord) => Promise<void> {
  const openers = Object.entries(siblings).map(([name, written]) => {
    const site = parent.below(name);
    const pathOf = template(written, fields, site);
    fields.declare(name, "sibling", site);
    const opened = new Map<string, DataFile>();

    const siblingOf = async (record: DataRecord): Promise<DataFile | undefined> => {
      const named = pathOf(record);
      if (named === undefined) return undefined;
      if (typeof named !== "string") throw dataError(record, site, `the path of "${name}" is not text`);
      const path = normalPath(named);
      if (path === record.file.names.path) throw dataError(record, site, `the sibling "${name}" is this file itself`);
      if (!opened.has(path)) opened.set(path, await open(namesOf(path), fields.readsData(name), site));
      return opened.get(path);
    };
    return [name, siblingOf] as const;
  });
  return async (record) => {
    for (const [name, siblingOf] of openers) record.siblings.set(name, await deferred(() => siblingOf(record)));
  };
}
