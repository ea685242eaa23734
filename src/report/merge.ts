import { InvigilError } from "../errors.ts";
import { canonicalJson, printJson, quote } from "../json/print.ts";
import type { Result } from "../judge/result.ts";
import { LazyList, type List, lazyMap } from "../list.ts";
import { type CitedGap, type Report, requireJudged, type Selection } from "./report.ts";
import { seal } from "./seal.ts";
import { criteriaOf, type Shard, selectionKey, shardOf } from "./shard.ts";
import { mergeWarnings } from "./warnings.ts";

/** A report that has passed the consistency checks, and its file. */
export interface StoredReport {
  readonly file: string;
  readonly report: Report;
}

interface Part extends StoredReport, Shard {
  readonly selection: Selection;
}

function refuse({ file }: StoredReport, message: string, hint?: string): never {
  throw new InvigilError(message, { place: { file }, hint });
}

/** The report that one run without `--shard` would have written. */
export function mergeShards(stored: readonly StoredReport[]): Report {
  const parts = stored.map(partOf).sort((a, b) => a.index - b.index);
  const [first] = parts as [Part];
  for (const part of parts) requireSameRun(part, first);
  requireAllShards(parts);

  const { total } = first.selection;
  const criteria = criteriaOf(first.selection);
  const selection = criteria && { ...criteria, total };
  const results = interleave(parts, total);
  requireJudged(results);
  const shards = parts.map(({ report }) => report);
  return seal({
    suite: first.report.suite,
    subject: first.report.subject,
    requirements: first.report.requirements,
    selection,
    strict: mergeStrict(parts),
    gaps: mergeGaps(parts),
    results: selection ? results : lazyMap(results, ({ index: _, ...result }) => result),
    problems: shards.flatMap(({ problems }) => problems),
    warnings: mergeWarnings(shards, results),
  });
}

function partOf(stored: StoredReport): Part {
  const { selection } = stored.report;
  const shard = shardOf(selection?.shard ?? "");
  if (selection && shard) return { ...stored, ...shard, selection };
  return refuse(stored, "is not a shard", "Only the reports of runs with --shard I/N can be merged.");
}

function requireSameRun(part: Part, first: Part): void {
  const same = (what: string, describe: (part: Part) => string, hint?: string): void => {
    if (describe(part) === describe(first)) return;
    refuse(part, `is from another run: ${what} ${describe(part)}, and in ${first.file} ${describe(first)}`, hint);
  };
  const several = "--out-dir FOLDER merges the shards of several suites and subjects.";
  same("its suite is", ({ report }) => quote(report.suite.name), several);
  same("its suite's digest is", ({ report }) => report.suite.digest, "The suite changed between the two runs.");
  same(
    "the digest of its suite's code is",
    ({ report }) => report.suite.code ?? "absent",
    "The suite's judge, or other code that verdicts rest on, changed between the two runs.",
  );
  if (canonicalJson(part.report.requirements ?? []) !== canonicalJson(first.report.requirements ?? []))
    refuse(
      part,
      `is from another run: its suite's requirements are not those in ${first.file}`,
      "The suite changed between the two runs.",
    );
  same(
    "the digest of its cases' levels and citations is",
    ({ selection }) => selection.levels ?? "absent",
    "The suite changed between the two runs.",
  );
  same("its subject is", ({ report }) => quote(report.subject.name), several);
  same("its subject is", ({ report }) => canonicalJson(report.subject));
  same("the number of shards is", ({ count }) => String(count));
  same("its filters, cases, tags and exclusions are", ({ selection }) => selectionKey(selection));
  same("the number of selected cases is", ({ selection }) => String(selection.total));
  // Every shard checks its gaps file against the whole suite, so the same file gives the same problems.
  same(
    "the problems of its gaps file are",
    ({ report }) => printJson(report.problems.filter(({ reason }) => reason === "gaps").map(({ message }) => message)),
    "Run every shard with the same gaps file.",
  );
}

function requireAllShards(parts: readonly Part[]): void {
  for (const [at, part] of parts.entries()) {
    const before = parts[at - 1];
    if (before?.index === part.index)
      refuse(part, `repeats the shard ${part.index}/${part.count}, which ${before.file} holds`);
  }
  const [{ count, report }] = parts as [Part];
  if (parts.length === count) return;
  const present = new Set(parts.map(({ index }) => index));
  const missing: string[] = [];
  for (let index = 1; index <= count && missing.length < 10; index++)
    if (!present.has(index)) missing.push(`${index}/${count}`);
  const more = count - parts.length - missing.length;
  const list = `${missing.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
  throw new InvigilError(
    `${missing.length > 1 ? `the shards ${list} are` : `the shard ${list} is`} missing for ${report.subject.name} on ${report.suite.name}`,
  );
}

function interleave(parts: readonly Part[], total: number): List<Result> {
  const partAt = (at: number): Part => parts[at % parts.length] as Part;
  const results = new LazyList(total, (at) => partAt(at).report.results.at(Math.floor(at / parts.length)) as Result);
  const ids = new Set<string>();
  let previous = -1;
  for (const { id, index } of results) {
    if (ids.has(id) || (index as number) <= previous)
      refuse(partAt(ids.size), `is from another run: its case ${quote(id)} does not fit between those of the others`);
    ids.add(id);
    previous = index as number;
  }
  return results;
}

/** Only a shard that has advisories tells whether it was strict. */
function mergeStrict(parts: readonly Part[]): boolean {
  const strict = parts.find(({ report }) => report.strict);
  const lenient = parts.find(({ report }) => report.counts.advisory && !report.strict);
  if (strict && lenient)
    refuse(
      lenient,
      `is from another run: it was not strict, and ${strict.file} was`,
      "Run every shard with --strict, or none.",
    );
  return strict !== undefined;
}

function mergeGaps(parts: readonly Part[]): CitedGap[] {
  const seen = new Map<string, { readonly gap: CitedGap; readonly file: string }>();
  for (const part of parts) {
    for (const gap of part.report.gaps ?? []) {
      const earlier = seen.get(gap.id);
      if (earlier && canonicalJson(earlier.gap) !== canonicalJson(gap)) {
        const message = `gives the gap ${quote(gap.id)} another reason or link than ${earlier.file} does`;
        refuse(part, message, "Run every shard with the same gaps file.");
      }
      seen.set(gap.id, earlier ?? { gap, file: part.file });
    }
  }
  return Array.from(seen.values(), ({ gap }) => gap);
}
