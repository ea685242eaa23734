import { allHold, clausesOf } from "./conditions.ts";
import type { Fields } from "./fields.ts";
import type { DataRecord } from "./records.ts";
import type { Where } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";
import type { Template } from "./template.ts";

/** The items of a key, of which a record takes the first whose `where` holds. */
export interface Choices<T> {
  /** Undefined if no item is for this record. */
  of(record: DataRecord): T | undefined;
  /** Where this record's item is written. */
  siteOf(record: DataRecord): RulePath;
  /** Where the first item that no record took is written. */
  unused(): RulePath | undefined;
}

export function compileChoices<Item extends string | { readonly where?: Where }, T>(
  written: Item | readonly Item[] | undefined,
  compile: (item: Item, site: RulePath) => Template<T>,
  fields: Fields,
  site: RulePath,
): Choices<T> {
  const choices = site.items(written).map(([item, at]) => ({
    site: at,
    clauses: clausesOf(typeof item === "string" ? undefined : item.where, fields, at.below("where")),
    fill: compile(item, at),
    isTaken: false,
  }));
  const choiceFor = (record: DataRecord) => choices.find(({ clauses }) => allHold(clauses, record));
  return {
    of: (record) => {
      const choice = choiceFor(record);
      if (choice) choice.isTaken = true;
      return choice?.fill(record);
    },
    siteOf: (record) => choiceFor(record)?.site ?? site,
    unused: () => choices.find(({ isTaken }) => !isTaken)?.site,
  };
}
