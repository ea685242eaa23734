import { type Clause, clausesOf } from "./conditions.ts";
import { type FileOpener, fileOpener } from "./data-file.ts";
import { Fields, isBound } from "./fields.ts";
import type { Loading } from "./reading.ts";
import { type DataRecord, type PathStep, parseEach, wildcardsOf } from "./records.ts";
import type { ImportRule, Reading } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";
import { siblingOpener } from "./siblings.ts";

/** The part of a rule that says which records it is about, whether it makes cases of them or requirements. */
export interface RecordSource {
  readonly open: FileOpener;
  readonly fields: Fields;
  readonly steps: readonly PathStep[];
  readonly openSiblings: ((record: DataRecord) => Promise<void>) | undefined;
  readonly where: readonly Clause[];
}

export async function compileSource(
  rule: Reading & Pick<ImportRule, "each" | "siblings" | "where">,
  site: RulePath,
  loading: Loading,
): Promise<RecordSource> {
  const open = await fileOpener(rule, site, loading);
  const fields = new Fields(loading.leftOut);
  const steps = rule.each === undefined ? [] : parseEach(rule.each, site.below("each"));
  for (const name of wildcardsOf(steps)) fields.declare(name, "wildcard", site.below("each"));
  const openSiblings = rule.siblings && (await siblingOpener(rule.siblings, loading, fields, site.below("siblings")));
  return { open, fields, steps, openSiblings, where: clausesOf(rule.where, fields, site.below("where")) };
}

/** The conditions that can be evaluated for a record where `each` matched only partway. */
export const applicableClauses = (where: readonly Clause[], record: DataRecord): Clause[] =>
  where.filter(({ field }) => field.root === "file" || (field.wildcard !== undefined && isBound(field, record)));
