import { basename, resolve } from "node:path";
import type { Document } from "../../documents/document.ts";
import { type InvigilError, printPlace } from "../../errors.ts";
import type { Draft } from "../assemble.ts";
import type { Locate, Spooling } from "../case-list.ts";
import { LeftOut, LfsPointerError, WITHOUT_LFS } from "../left-out.ts";
import type { LoadOptions } from "../suite.ts";
import { type CompiledCase, compileCases, type MadeCase } from "./case-maker.ts";
import { allHold } from "./conditions.ts";
import type { DataFile } from "./data-file.ts";
import type { Field } from "./fields.ts";
import { findFiles } from "./find-files.ts";
import { IdAssigner } from "./ids.ts";
import { BY_WHERE, Omissions } from "./omissions.ts";
import { type Loading, streamOf } from "./reading.ts";
import { applicableClauses, compileSource } from "./record-source.ts";
import { type DataRecord, recordsIn, wildcardsOf } from "./records.ts";
import type { ImportRule } from "./rule.ts";
import { RulePath } from "./rule-path.ts";

interface Import extends Loading {
  readonly ids: IdAssigner;
  readonly omissions: Omissions;
  readonly hasDefaultKind: boolean;
  /** The fields of the rules so far. Rules that read the same records share a list. */
  readonly fields: Map<string, Field[]>;
}

/** Appends to a draft the cases that its import rules make from the files under its root. */
export async function withImports(draft: Draft, rules: readonly ImportRule[], options: LoadOptions): Promise<Draft> {
  const { root, at, leftOut = new LeftOut(root) } = draft;
  const warnings = new Set(draft.warnings);
  const code = [...(draft.code ?? [])];
  const job: Import = {
    root,
    options,
    code,
    leftOut,
    ids: new IdAssigner(draft.cases),
    omissions: new Omissions(),
    hasDefaultKind: draft.settings.kind !== undefined,
    fields: new Map(),
    warn: (message) => warnings.add(message),
  };
  for (const [index, rule] of rules.entries())
    await addCases(rule, new RulePath((path) => at(["import", index, ...path])), job);
  const positions = job.ids.finish();
  job.omissions.addTo(leftOut);
  for (const fields of job.fields.values()) noteAbsences(fields, job);
  return { ...draft, code, positions, leftOut, warnings: [...warnings] };
}

async function addCases(rule: ImportRule, site: RulePath, job: Import): Promise<void> {
  const { open, fields, steps, openSiblings, where } = await compileSource(rule, site, job);
  const compiled = compileCases(rule, wildcardsOf(steps).at(-1), fields, site);
  await fields.filters.load(job.options);
  const idle = new Set(compiled);

  const mayStream = steps[0] !== undefined && "wildcard" in steps[0] && !fields.readsData("file");
  let [cases, records] = [0, 0];
  const causes = new Set<string>();
  let note: string | undefined;
  for (const names of findFiles(job.root, rule, site, job.leftOut)) {
    const lines = mayStream ? streamOf(resolve(job.root, names.path), rule, job.options) : undefined;
    const file = await open(
      names,
      !lines && (steps.length > 0 || fields.walksData || fields.readsData("file")),
      site.below("files"),
    );
    const keep = lines ? spooler(file) : held;
    const recordsBefore = records;
    for (const record of recordsIn(file, lines, steps, site.below("each"), job)) {
      records++;
      if (record.error && allHold(applicableClauses(where, record), record)) throw record.error();
      const isUsable = !record.error && (record.omission === undefined || record.lacks !== undefined);
      if (openSiblings && isUsable) await openSiblings(record);
      try {
        const picked = isUsable && allHold(where, record) ? compiled.filter((c) => allHold(c.where, record)) : [];
        const before = cases;
        for (const one of picked) {
          const made = one.make(record);
          if (made === undefined) continue;
          const isPlain = made.isPlain && (job.hasDefaultKind || made.testCase.kind !== undefined);
          job.ids.push(made, isPlain, keep(made, record));
          cases++;
          idle.delete(one);
        }
        const cause = record.omission ?? (picked.length > 0 ? "for having no oracle" : BY_WHERE);
        if (cases > before) job.omissions.taken(record);
        else job.omissions.leftOut(record, cause);
        if (cases === 0) causes.add(cause);
      } catch (error) {
        if (!(error instanceof LfsPointerError)) throw error;
        causes.add(WITHOUT_LFS);
      }
    }
    if (records === recordsBefore) job.omissions.empty(file);
    if (records === 0 && steps.length > 0) note ??= noteOn(file.document());
  }
  const source = JSON.stringify([[rule.files].flat(), rule.each]);
  job.fields.set(source, [...(job.fields.get(source) ?? []), ...fields.all]);
  const cause =
    records === 0 ? "Its files hold no record." : `All ${records} records are left out ${[...causes].join(" or ")}.`;
  const noCase = (): InvigilError => site.error("this rule yields no case", note ? `${cause} Note: ${note}.` : cause);
  const unused = cases === 0 ? noCase() : findUnused(compiled, idle);
  if (unused === undefined) return;
  // A misspelt field in a condition is the likelier cause.
  const typo = fields.all.find((field) => field.isNeverFound() && field.site.path.includes("where"));
  throw typo ? absenceOf(typo) : unused;
}

function noteOn({ unmatchedLines: [line] = [], warnings = [], at }: Document): string | undefined {
  return line ? `${printPlace({ file: at([]).file, line })}  "regex" does not match this line` : warnings[0];
}

/** An oracle, a level or a case that no record takes is a likely mistake, and would silently change the suite. */
function findUnused(compiled: readonly CompiledCase[], [idle]: ReadonlySet<CompiledCase>): InvigilError | undefined {
  if (idle) return idle.site.error("no record gives this case", "Fix its conditions, or remove it.");
  const [unused] = compiled.flatMap(({ choices }) => choices).flatMap((choice) => choice.unused() ?? []);
  const what = unused?.path[0] === "level" ? "level" : "oracle";
  const hint = `A record takes the first ${what} whose "where" holds. Fix the conditions, or remove this ${what}.`;
  return unused?.error(`no record takes this ${what}`, hint);
}

const absenceOf = ({ site, text, hint }: Field): InvigilError =>
  site.error(`no record has ${text}, among those that this key applies to`, hint());

/** An optional field that is absent everywhere is a likely typo, which a default would hide. */
function noteAbsences(fields: readonly Field[], { warn, leftOut }: Import): void {
  const found = new Set(fields.filter(({ isFound }) => isFound()).map(({ text }) => text));
  for (const field of fields.filter(({ text, isNeverFound }) => isNeverFound() && !found.has(text))) {
    const { message, hint = "" } = absenceOf(field);
    const { file } = field.site.place;
    const warning = `${message}. ${hint}`.trim();
    // The field that was meant is then left out of every case.
    if (field.nearName() && !LABELS.has(field.site.path[0])) leftOut.note(basename(file) + warning.slice(file.length));
    else warn(warning);
  }
}

const LABELS: ReadonlySet<unknown> = new Set(["id", "description", "tags"]);

/** How an imported case is kept: in memory with its record, or spooled with just the record's line. */
type Keep = (made: MadeCase, record: DataRecord) => Spooling | undefined;

const held: Keep = ({ testCase, placeInRule }, { place }) => {
  testCase.place = (part) => (part && placeInRule(part)) ?? place();
  return undefined;
};

function spooler({ place: { file } }: DataFile): Keep {
  const locators = new Map<MadeCase["placeInRule"], Locate>();
  return ({ placeInRule }, record) => {
    const locate = locators.get(placeInRule) ?? locatorFor(file, placeInRule);
    locators.set(placeInRule, locate);
    const { line = 1, column = 1 } = record.place();
    return { locate, key: [line, column] };
  };
}

const locatorFor =
  (file: string, placeInRule: MadeCase["placeInRule"]): Locate =>
  ([line, column], part) =>
    (part && placeInRule(part)) ?? { file, line, column };
