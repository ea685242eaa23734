import { type Place, printPlace } from "../errors.ts";
import type { Case } from "../judge/case.ts";
import type { Result } from "../judge/result.ts";
import type { ObservedRequest } from "../judge/script.ts";
import type { List } from "../list.ts";
import type { Pair } from "../report/file-names.ts";
import type { Report } from "../report/report.ts";
import type { Problem } from "../subject/answer.ts";
import type { Suite } from "../suite/suite.ts";
import { abridged } from "../text/crash.ts";
import { clipped, counted, visible, visibleLines } from "../text/visible.ts";
import { explain } from "./explain/explain.ts";
import type { Row } from "./explain/row.ts";
import { type Rerun, rerunCommand } from "./rerun.ts";

/** A report, plus optional details from the suite and the run, which a stored report does not hold. */
export interface View {
  readonly report: Report;
  caseOf?(id: string): Case | undefined;
  /** The suite, if the report is of this very version of it. */
  readonly loadedSuite?: Suite | undefined;
  /** A fault's text, or a dead process's stderr. */
  detailOf?(id: string): string | undefined;
  /** The requests of a failing scripted case, with their times. */
  requestsOf?(id: string): readonly ObservedRequest[] | undefined;
  readonly rerun?: Rerun | undefined;
  /** In seconds: the whole run, and each case that was asked. */
  readonly durations?: { readonly total: number; ofCase(id: string): number } | undefined;
  /** The report's problems, with their details and places. */
  readonly problems?: readonly ProblemView[];
  /** The report's warnings, and those that only the run knows. */
  readonly warnings?: readonly string[];
  /** From loading the suite. The terminal has shown these before the run. */
  readonly suiteWarnings?: readonly string[];
}

export const warningsOf = ({ report, warnings }: Pick<View, "report" | "warnings">): readonly string[] =>
  warnings ?? report.warnings?.map(({ message }) => message) ?? [];

const MAX_SUITE_WARNINGS = 20;

/** For a view that is read without the terminal's output, where a rule that checks less than it seems would go unseen. */
export function allWarningsOf(view: View): string[] {
  const suiteWarnings = (view.suiteWarnings ?? []).filter((warning) => !warningsOf(view).includes(warning));
  const more = suiteWarnings.length - MAX_SUITE_WARNINGS;
  return [
    ...suiteWarnings.slice(0, MAX_SUITE_WARNINGS),
    ...(more > 0 ? [`The suite has ${counted(more, "more warning")}.`] : []),
    ...warningsOf(view),
  ];
}

/** A suite and subject that could not be run. Views list them, so that the rest does not look complete. */
export type Unrun = Pair & {
  /** Nothing was wrong with starting it: `--bail` ended the run first. */
  readonly cutShort?: true | undefined;
};

/** A run that `--bail` stopped, which has results for some of its cases and no report. */
export interface CutShortView extends Omit<View, "report">, Pair {
  readonly results: List<Result>;
  readonly unjudged: number;
  readonly strict?: boolean | undefined;
}

export const describeUnrun = ({ cutShort }: Unrun): string => (cutShort ? "stopped by --bail" : "could not run");

export interface ProblemView extends Problem {
  readonly detail?: string | undefined;
  readonly place?: Place | undefined;
}

/** A detail's first line says what happened. Of the stderr that follows, the cause and the end matter most; of a stack, the start. */
export function detailRows(detail: string | undefined, mostLines: number, keep: "start" | "end" = "end"): Row[] {
  if (detail === undefined) return [];
  const [first = "", ...rest] = visibleLines(detail);
  const head = keep === "end" ? 0 : Math.ceil(mostLines / 2);
  const shown = abridged(rest, mostLines, head);
  return [first, ...shown].map((text, at) => ({ label: at === 0 ? "detail" : "", text: clipped(text, 400) }));
}

/** All the rows that explain one result. */
export function rowsOf(
  view: Omit<View, "report">,
  result: Result,
  { width = 200, detailLines = 12, parts = 5 } = {},
): Row[] {
  const place = view.caseOf?.(result.id)?.place?.();
  const rerun = view.rerun && rerunCommand(view.rerun, result.id);
  const detail = view.detailOf?.(result.id);
  return [
    ...(place ? [{ label: "case", text: visible(printPlace(place)) }] : []),
    // The detail has the whole of a fault.
    ...explain(detail ? { ...result, fault: undefined } : result, width, view.requestsOf?.(result.id), parts),
    ...detailRows(detail, detailLines, result.reason === "fault" ? "start" : "end"),
    ...(rerun ? [{ label: "rerun", text: rerun }] : []),
  ];
}

/** Says how a partial report was selected; undefined for a whole one. */
export function describeSelection({ selection }: Pick<Report, "selection">): string | undefined {
  if (selection === undefined) return undefined;
  const { filter = [], case: ids = [], tag = [], exclude = [], excludeTag = [], shard } = selection;
  const parts = [
    ...filter.map((glob) => `filter ${glob}`),
    ...ids.map((id) => `case ${id}`),
    ...tag.map((name) => `tag ${name}`),
    ...exclude.map((glob) => `cases outside ${glob}`),
    ...excludeTag.map((name) => `cases without tag ${name}`),
    ...(shard ? [`shard ${shard}`] : []),
  ];
  return visible(clipped(parts.join(", "), 200));
}

export const subjectTitle = ({ subject }: Pick<Report, "subject">): string =>
  visible(subject.version === undefined ? subject.name : `${subject.name} ${subject.version}`);

/** Subject and suite, and for a partial report how it was selected. */
export function reportTitle(report: Report): string {
  const selection = describeSelection(report);
  return `${subjectTitle(report)} on ${visible(report.suite.name)}${selection ? ` (only ${selection})` : ""}`;
}

/** A case's id and, in a conversation, the turn that is meant. */
export const turnTitle = ({ id, turns }: Case, turn: number | undefined): string =>
  visible(id) + (!turns || turn === undefined ? "" : turn === 0 ? " (opening)" : ` (turn ${turn})`);
