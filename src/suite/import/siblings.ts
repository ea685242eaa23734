import { type DataFile, failingOnUse, fileOpener } from "./data-file.ts";
import type { Fields } from "./fields.ts";
import { namesOf, normalPath } from "./find-files.ts";
import type { Loading } from "./reading.ts";
import type { DataRecord } from "./records.ts";
import type { ImportRule } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";
import { dataError, template } from "./template.ts";

/** Declares a rule's siblings, and gives the function that opens those of a record. */
export async function siblingOpener(
  siblings: NonNullable<ImportRule["siblings"]>,
  loading: Loading,
  fields: Fields,
  parent: RulePath,
): Promise<(record: DataRecord) => Promise<void>> {
  const openers: [name: string, siblingOf: (record: DataRecord) => Promise<DataFile | undefined>][] = [];
  for (const [name, written] of Object.entries(siblings)) {
    const site = parent.below(name);
    const sibling = typeof written === "string" ? { path: written } : written;
    const open = await fileOpener(sibling, site, loading);
    const pathOf = template(sibling.path, fields, site);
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
    openers.push([name, siblingOf]);
  }
  return async (record) => {
    for (const [name, siblingOf] of openers) record.siblings.set(name, await failingOnUse(() => siblingOf(record)));
  };
}
