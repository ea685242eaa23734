import { isAbsolute, relative } from "node:path";
import { type Place, printPlace } from "../../errors.ts";
import { type Json, printJson } from "../../json/index.ts";
import type { Result } from "../../judge/result.ts";
import { countBy } from "../../list.ts";
import { watchHeap } from "../../memory/heap.ts";
import { findCauses } from "../../report/causes/causes.ts";
import { bySuiteVersion, countFailing, failingIn } from "../../report/report.ts";
import { describeRest } from "../causes.ts";
import type { Rerun } from "../rerun.ts";
import { describeStanding, enabledCount, scoredCounts, standingOf } from "../standing.ts";
import { describeSelection, type View, warningsOf } from "../view.ts";
import { type CaseDetail, type Column, MARKS, type SuiteIndex } from "./data.ts";

export interface PageView extends View {
  readonly stem?: string | undefined;
}

export interface SuiteContent {
  readonly index: SuiteIndex;
  readonly details: string;
  /** Those of its columns. */
  readonly views: readonly View[];
}

/** Reports share a matrix only if they are of one version of a suite, so that a row means the same in every column. */
export function contentOf(views: readonly PageView[]): SuiteContent[] {
  const sets = bySuiteVersion(views, ({ report }) => report);
  const suites = sets.map(([first]) => (first as View).report.suite);
  const keys = distinctKeys(
    suites.map(({ name, digest, code }) => {
      const hasTwin = suites.filter((other) => other.name === name && other.digest === digest).length > 1;
      return [name, digest.slice(0, 7), hasTwin && code ? `code ${code.slice(0, 7)}` : undefined];
    }),
  );
  let size = 0;
  return sets.map((set, at) => {
    const { name, digest } = (set[0] as View).report.suite;
    const ids = idsOf(set);
    const results = set.map(({ report }) => new Map(report.results.map((result) => [result.id, result])));
    const columnKeys = distinctKeys(
      set.map(({ report }) => [report.subject.name, report.subject.version, describeSelection(report)]),
    );
    const columns = set.map((view, column) =>
      columnOf(
        view,
        columnKeys[column] as string,
        ids.map((id) => results[column]?.get(id)),
      ),
    );
    const lines = ids.map((id) => {
      const row = results.map((byId) => byId.get(id));
      const line = `${printJson(caseDetail(id, set, row) as Json)}\t${sharedOutcomes(set, row)}`;
      size += line.length;
      // Joining the lines copies them.
      watchHeap(line.length, size);
      return line;
    });
    return {
      index: { key: keys[at] as string, name, digest, ids, columns },
      details: lines.join("\n"),
      views: set,
    };
  });
}

/** A unique key for each item: its name, plus the parts that tell it from others of that name, or else a number. */
function distinctKeys(items: readonly (readonly (string | undefined)[])[]): string[] {
  const taken = new Set<string>();
  return items.map((parts) => {
    const sameName = items.filter(([name]) => name === parts[0]);
    const stem = parts
      .filter((part, at) => at === 0 || (part && sameName.some((other) => other[at] !== part)))
      .join(" ");
    let key = stem;
    for (let n = 2; taken.has(key); n++) key = `${stem} (${n})`;
    taken.add(key);
    return key;
  });
}

function idsOf(views: readonly View[]): string[] {
  const positions = new Map<string, number>();
  const wholeFirst = views.toSorted((a, b) => Number(!!a.report.selection) - Number(!!b.report.selection));
  for (const { report } of wholeFirst)
    for (const [at, { id, index }] of [...report.results].entries())
      if (!positions.has(id)) positions.set(id, index ?? at);
  return [...positions].sort(([, a], [, b]) => a - b).map(([id]) => id);
}

const markOf = (result: Result | undefined): string =>
  MARKS[result?.reason === "not-run" ? "not-run" : (result?.verdict ?? "absent")];

/** So few failures can be read one by one. */
const FEW_FAILURES = 10;
const MAX_CAUSES = 50;

function causesOf({ report, caseOf }: View): Column["causes"] {
  if (countFailing(report) <= FEW_FAILURES) return undefined;
  const causes = findCauses(failingIn(report), caseOf, report.results);
  return {
    total: causes.length,
    largest: causes
      .slice(0, MAX_CAUSES)
      .map(({ title, cases, exampleId }) => ({ title, count: cases.length, exampleId })),
    rest: causes.length > MAX_CAUSES ? describeRest(causes.slice(MAX_CAUSES)) : undefined,
  };
}

function columnOf(
  { report, caseOf, rerun, stem }: PageView,
  key: string,
  results: readonly (Result | undefined)[],
): Column {
  const skipped = results.flatMap((result, at) => (result?.reason === "skip" ? at : []));
  const { subject, selection, strict, counts, problems, digest } = report;
  const scored = scoredCounts(report);
  const sizes = countBy(report.results, ({ gap }) => gap);
  const gaps = (report.gaps ?? []).map((gap) => ({ ...gap, cases: sizes.get(gap.id) ?? 0 }));
  return {
    key,
    subject,
    selection,
    strict,
    counts,
    musts: enabledCount(scored) < enabledCount(counts) ? scored : undefined,
    problems,
    digest,
    standing: standingOf(report),
    conclusion: describeStanding(report),
    warnings: warningsOf({ report }),
    gaps,
    causes: causesOf({ report, caseOf }),
    marks: results.map(markOf).join(""),
    skipped: skipped.length > 0 ? skipped : undefined,
    rerun: rerun && portable(rerun),
    stem,
  };
}

// A page may be published, so it names no folder outside the working folder unless a command needs it.
const isOutside = (path: string): boolean => isAbsolute(path) || /^\.\.(?:[\\/]|$)/.test(path);

function portable({ before, ...rest }: Rerun): Rerun {
  const nearby = (word: string): string =>
    isAbsolute(word) && !isOutside(relative(".", word)) ? relative(".", word) || "." : word;
  return { before: before.map(nearby), ...rest };
}

export function portablePlace(place: Place): string {
  const steps = place.file.split(/[\\/]/);
  return printPlace({ ...place, file: (isOutside(place.file) ? steps.slice(-1) : steps).join("/") });
}

function caseDetail(id: string, views: readonly View[], row: readonly (Result | undefined)[]): CaseDetail {
  for (const view of views) {
    const testCase = view.caseOf?.(id);
    if (testCase === undefined) continue;
    const { id: _id, data: _data, place, ...detail } = testCase;
    return { ...detail, place: place && portablePlace(place()) };
  }
  const { input, inputBase64, now, expect, compare } = row.find((result) => result && repeatsCase(result)) ?? {};
  const { level, covers } = row.find((result) => result !== undefined) ?? {};
  return { input, inputBase64, now, expect, compare, level, covers };
}

/** Whether a result repeats its case's input and oracle, as a single-turn failure does. The page stores them once. */
const repeatsCase = ({ expect, turn }: Result): boolean => expect !== undefined && turn === undefined;

function sharedOutcomes(views: readonly View[], row: readonly (Result | undefined)[]): string {
  const shared = new Map<string, { readonly text: string; readonly columns: number[] }>();
  for (const [column, result] of row.entries()) {
    if (result === undefined || (result.verdict === "pass" && !result.answer && !result.answers)) continue;
    const { id: _id, case: _case, index: _index, level: _level, covers: _covers, ...outcome } = result;
    const { input: _input, inputBase64: _bytes, now: _now, expect: _expect, compare: _compare, ...own } = outcome;
    const text = printJson(repeatsCase(result) ? own : outcome);
    const gap = result.gap === undefined ? undefined : views[column]?.report.gaps?.find(({ id }) => id === result.gap);
    const key = gap ? text + printJson(gap) : text;
    if (!shared.has(key)) shared.set(key, { text, columns: [] });
    shared.get(key)?.columns.push(column);
  }
  return `[${Array.from(shared.values(), ({ text, columns }) => `[[${columns}],${text}]`)}]`;
}
