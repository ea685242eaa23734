import { resolve } from "node:path";
import type { InvigilError } from "../../errors.ts";
import type { Draft } from "../assemble.ts";
import type { LoadOptions } from "../suite.ts";
import { type CompiledCase, compileCases } from "./compile-cases.ts";
import { allHold, type Clause, clausesOf } from "./conditions.ts";
import { fileOpener } from "./data-file.ts";
import { type Field, Fields } from "./fields.ts";
import { findFiles } from "./find-files.ts";
import { IdAssigner } from "./ids.ts";
import { held, spooler } from "./keeping.ts";
import { Omissions } from "./omissions.ts";
import { type Loading, streamOf } from "./reading.ts";
import { type DataRecord, isOptionalStep, parseEach, recordsIn } from "./records.ts";
import type { ImportRule } from "./rule.ts";
import { RulePath } from "./rule-path.ts";
import { siblingOpener } from "./siblings.ts";

interface Import extends Loading {
  readonly ids: IdAssigner;
  readonly omissions: Omissions;
  readonly hasDefaultKind: boolean;
  /** The fields of the rules so far. Rules that read the same records share a list. */
  readonly fields: Map<string, Field[]>;
}

/** Appends to a draft the cases that its import rules make from the files under its root. */
export async function withImports(draft: Draft, rules: readonly ImportRule[], options: LoadOptions): Promise<Draft> {
  const { root, at } = draft;
  const warnings = new Set(draft.warnings);
  const code = [...(draft.code ?? [])];
  const job: Import = {
    root,
    options,
    code,
    ids: new IdAssigner(draft.cases),
    omissions: new Omissions(),
    hasDefaultKind: draft.settings.kind !== undefined,
    fields: new Map(),
    warn: (message) => warnings.add(message),
  };
  for (const [index, rule] of rules.entries())
    await addCases(rule, new RulePath((path) => at(["import", index, ...path])), job);
  const positions = job.ids.finish();
  const absences = [...job.fields.values()].flatMap(absenceWarnings);
  return { ...draft, code, positions, warnings: [...warnings, ...absences, ...job.omissions.warnings()] };
}

async function addCases(rule: ImportRule, site: RulePath, job: Import): Promise<void> {
  const open = await fileOpener(rule, site, job);
  const fields = new Fields(job.warn);
  const steps = rule.each === undefined ? [] : parseEach(rule.each, site.below("each"));
  const wildcards = steps.flatMap((step) => ("wildcard" in step ? step.wildcard : []));
  for (const name of wildcards) fields.declare(name, "wildcard", site.below("each"));
  const openSiblings = rule.siblings && (await siblingOpener(rule.siblings, job, fields, site.below("siblings")));
  const where = clausesOf(rule.where, fields, site.below("where"));
  const compiled = compileCases(rule, wildcards.at(-1), fields, site);
  await fields.filters.load(job.options);
  const idle = new Set(compiled);

  const mayStream = steps[0] !== undefined && "wildcard" in steps[0] && !fields.readsData("file");
  let [cases, records] = [0, 0];
  let note: string | undefined;
  for (const names of findFiles(job.root, rule, site, job.warn)) {
    const lines = mayStream ? streamOf(resolve(job.root, names.path), rule, job.options) : undefined;
    const file = await open(names, !lines && (steps.length > 0 || fields.readsData("file")), site.below("files"));
    const keep = lines ? spooler(file) : held;
    const recordsBefore = records;
    for (const record of recordsIn(file, lines, steps, site.below("each"), job.warn)) {
      records++;
      if (record.error && allHold(applicableClauses(where, record), record)) throw record.error();
      if (openSiblings && !record.error) await openSiblings(record);
      const picked = record.error || !allHold(where, record) ? [] : compiled.filter((c) => allHold(c.where, record));
      const before = cases;
      for (const one of picked) {
        const made = one.make(record);
        if (made === undefined) continue;
        const isPlain = made.isPlain && (job.hasDefaultKind || made.testCase.kind !== undefined);
        job.ids.push(made, isPlain, keep(made, record));
        cases++;
        idle.delete(one);
      }
      job.omissions.note(record, cases > before ? "taken" : picked.length > 0 ? "oracle" : "where");
    }
    if (records === recordsBefore && !steps.some(isOptionalStep))
      job.warn(`${file.place.file}  holds no record, so it gives no case`);
    if (records === 0 && steps.length > 0) note ??= file.document().warnings?.[0];
  }
  const source = JSON.stringify([[rule.files].flat(), rule.each]);
  job.fields.set(source, [...(job.fields.get(source) ?? []), ...fields.all]);
  const cause = records === 0 ? "Its files hold no record." : `All ${records} records lack an oracle or fail "where".`;
  const noCase = (): InvigilError => site.error("this rule yields no case", note ? `${cause} Note: ${note}.` : cause);
  const unused = cases === 0 ? noCase() : findUnused(compiled, idle);
  if (unused === undefined) return;
  // A misspelt field in a condition is the likelier cause.
  const typo = fields.all.find((field) => field.isNeverFound() && field.site.path.includes("where"));
  throw typo ? absenceOf(typo) : unused;
}

/** The conditions that can be evaluated for a record where `each` matched only partway. */
const applicableClauses = (where: readonly Clause[], { bound }: DataRecord): Clause[] =>
  where.filter(({ field: { root, steps } }) => root === "file" || bound.has(root === "key" ? `${steps[0]}` : root));

/** An oracle or a case that no record takes is a likely mistake, and would silently shrink the suite. */
function findUnused(compiled: readonly CompiledCase[], [idle]: ReadonlySet<CompiledCase>): InvigilError | undefined {
  if (idle) return idle.site.error("no record gives this case", "Fix its conditions, or remove it.");
  const hint = 'A record takes the first oracle whose "where" holds. Fix the conditions, or remove this oracle.';
  const [unused] = compiled.flatMap(({ oracles }) => oracles.unused() ?? []);
  return unused?.error("no record takes this oracle", hint);
}

const absenceOf = ({ site, text, hint }: Field): InvigilError =>
  site.error(`no record has ${text}, among those that this key applies to`, hint());

/** Warns of optional fields that are absent everywhere: likely typos, which a default would hide. */
function absenceWarnings(fields: readonly Field[]): string[] {
  const found = new Set(fields.filter(({ isFound }) => isFound()).map(({ text }) => text));
  const errors = fields.filter(({ text, isNeverFound }) => isNeverFound() && !found.has(text)).map(absenceOf);
  return [...new Set(errors.map(({ message, hint }) => `${message}. ${hint ?? ""}`.trim()))];
}
