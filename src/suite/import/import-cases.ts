import type { Draft } from "../assemble.ts";
import type { LoadOptions } from "../suite.ts";
import { caseMaker } from "./case-maker.ts";
import { allHold, type Clause, clausesOf } from "./conditions.ts";
import { fileOpener } from "./data-file.ts";
import { Fields } from "./fields.ts";
import { findFiles } from "./find-files.ts";
import { assignIds, type NamedCase } from "./ids.ts";
import { type Fates, omissionWarnings } from "./omissions.ts";
import { type Oracles, oraclesOf } from "./oracles.ts";
import { type DataRecord, parseEach, recordsIn } from "./records.ts";
import type { ImportRule } from "./rule.ts";
import { RulePath } from "./rule-path.ts";
import { siblingOpener } from "./siblings.ts";

interface Import {
  readonly root: string;
  readonly options: LoadOptions;
  readonly fates: Fates;
  warn(message: string): void;
}

/** Appends to a draft the cases that its import rules make from the files under its root. */
export async function withImports(draft: Draft, rules: readonly ImportRule[], options: LoadOptions): Promise<Draft> {
  const { root, at } = draft;
  const warnings = new Set(draft.warnings);
  const fates: Fates = { taken: [], oracle: [], where: [] };
  const job: Import = { root, options, fates, warn: (message) => warnings.add(message) };
  const named: NamedCase[][] = [];
  for (const [index, rule] of rules.entries()) {
    named.push(await casesOf(rule, new RulePath((path) => at(["import", index, ...path])), job));
  }
  return {
    ...draft,
    cases: draft.cases.concat(assignIds(named.flat())),
    warnings: [...warnings, ...omissionWarnings(fates)],
  };
}

async function casesOf(rule: ImportRule, site: RulePath, job: Import): Promise<NamedCase[]> {
  const open = fileOpener(job.root, job.options);
  const fields = new Fields(job.warn);
  const steps = rule.each === undefined ? [] : parseEach(rule.each, site.below("each"));
  const wildcards = steps.flatMap((step) => ("wildcard" in step ? step.wildcard : []));
  for (const name of wildcards) fields.declare(name, "wildcard", site.below("each"));
  const openSiblings = rule.siblings && siblingOpener(rule.siblings, open, fields, site.below("siblings"));
  const where = clausesOf(rule.where, fields, site.below("where"));
  const oracles = oraclesOf(rule.expect, fields, site.below("expect"));
  const caseOf = caseMaker(rule, wildcards.at(-1), oracles, fields, site);

  const cases: NamedCase[] = [];
  let records = 0;
  for (const names of findFiles(job.root, rule, site, job.warn)) {
    const file = await open(names, steps.length > 0 || fields.readsData("file"), site.below("files"));
    if (steps.length > 0) file.document().warnings?.forEach(job.warn);
    const found = recordsIn(file, steps, site.below("each"), job.warn);
    if (found.length === 0) job.warn(`${file.place.file}  holds no record, so it gives no case`);
    for (const record of found) {
      records++;
      if (record.error && allHold(applicableClauses(where, record), record)) throw record.error();
      if (openSiblings && !record.error) await openSiblings(record);
      const isPicked = !record.error && allHold(where, record);
      const made = isPicked ? caseOf(record) : undefined;
      if (made) cases.push(made);
      job.fates[made ? "taken" : isPicked ? "oracle" : "where"].push(record);
    }
  }
  checkForTypos(fields, cases.length > 0 ? oracles : undefined, job.warn);
  if (cases.length > 0) return cases;
  const cause = records === 0 ? "Its files hold no record." : `All ${records} records lack an oracle or fail "where".`;
  throw site.error("this rule yields no case", cause);
}

/** The conditions that can be evaluated for a record where `each` matched only partway. */
const applicableClauses = (where: readonly Clause[], { bound }: DataRecord): Clause[] =>
  where.filter(({ field: { root, steps } }) => root === "file" || bound.has(root === "key" ? `${steps[0]}` : root));

/** The keys in which a typo changes the request or the oracle, and so is an error rather than a warning. */
const CRITICAL_KEYS: readonly unknown[] = ["input", "inputBase64", "now", "expect", "http", "siblings", "kind"];

/** Reports fields that no record has and oracles that none takes: likely typos, which a default would hide. */
function checkForTypos(fields: Fields, oracles: Oracles | undefined, warn: Import["warn"]): void {
  for (const field of fields.all.filter(({ isNeverFound }) => isNeverFound())) {
    const error = field.site.error(`no record has ${field.text}`, field.hint());
    if (oracles === undefined || CRITICAL_KEYS.includes(field.site.path[0])) throw error;
    warn(`${error.message}. ${error.hint ?? ""}`.trim());
  }
  const hint = 'A record takes the first oracle whose "where" holds. Fix the conditions, or remove this oracle.';
  const unused = oracles?.unused();
  if (unused) throw unused.error("no record takes this oracle", hint);
}
