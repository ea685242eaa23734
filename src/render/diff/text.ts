import { failureKey } from "../../judge/evidence/failure-key.ts";
import { type FailedTurn, failedTurnsOf, type Result } from "../../judge/result.ts";
import { type Change, hasRegressed, type ReportComparison, type ReportDiff } from "../../report/diff.ts";
import type { Match } from "../../report/match.ts";
import { grouped, visible } from "../../text/visible.ts";
import { contrastAnswers, explain } from "../explain/explain.ts";
import type { Row } from "../explain/row.ts";
import type { Paint, Style } from "../terminal/colour.ts";
import { paintedRows, printCounts } from "../terminal/run.ts";
import { reportTitle } from "../view.ts";
import { conclusionOf, notesOn, sectionsOf, transitionOf } from "./outline.ts";

/** How many cases of a list are explained in full. */
export const MAX_EXPLAINED = 5;

const STYLES: Partial<Record<Change, Style>> = { regressed: "red", missing: "red", fixed: "green" };

export function printDiffText(comparison: ReportComparison, paint: Paint, most: number, strict: boolean): string {
  const mark = hasRegressed(comparison, strict) ? paint("red", "✗") : paint("green", "✓");
  return [
    ...comparison.diffs.map((diff) => linesOf(diff, paint, most).join("\n")),
    ...comparison.dropped.map((report) => `${paint("red", "MISSING")} ${reportTitle(report)} has no new report.`),
    ...comparison.fresh.map((report) => `NEW ${reportTitle(report)}: ${printCounts(report.counts, paint)}`),
    `${mark} ${conclusionOf(comparison, strict)}`,
  ].join("\n\n");
}

function linesOf(diff: ReportDiff, paint: Paint, most: number): string[] {
  const lines = (["old", "new"] as const).map(
    (side) => `${side}  ${paint("bold", reportTitle(diff[side]))}: ${printCounts(diff[side].counts, paint)}`,
  );
  for (const { cause, lists } of sectionsOf(diff)) {
    lines.push("", paint("bold", cause));
    for (const { change, title, matches } of lists) {
      lines.push(`  ${paint(STYLES[change] ?? "yellow", title)}`);
      for (const [at, match] of matches.slice(0, most).entries()) {
        lines.push(`    ${idsOf(match).map(visible).join(" → ")}  ${paint("dim", transitionOf(match))}`);
        if (at < MAX_EXPLAINED) lines.push(...paintedRows(whyOf(change, match), paint).map((line) => `  ${line}`));
      }
      if (matches.length > most) lines.push(`    and ${grouped(matches.length - most)} more (--show N shows more)`);
    }
  }
  const rest = [
    ...diff.problems.new.map(({ message }) => `${paint("red", "NEW PROBLEM")} ${visible(message)}`),
    ...diff.problems.gone.map(({ message }) => `${paint("green", "PROBLEM GONE")} ${visible(message)}`),
    ...notesOn(diff),
  ];
  if (rest.length > 0) return [...lines, "", ...rest];
  return lines.length > 2 ? lines : [...lines, "No case differs."];
}

/** One id, or the old and the new. */
export const idsOf = (match: Match): string[] => [...new Set([match.old?.id ?? [], match.new?.id ?? []].flat())];

/** Explains how a case fails now, if the subject caused the change. */
export function whyOf(change: Change, { old, new: next }: Match): Row[] {
  if (change !== "regressed" && change !== "failingDifferently") return [];
  const unnamed = unnamedChange(old as Result, next as Result);
  if (unnamed) return unnamed;
  const [was, now] = changedTurn(old as Result, next as Result);
  const answers = was?.answer ? [was.answer, ...(now.answer ? [now.answer] : [])] : [];
  const [before] = contrastAnswers(answers, 200).map(visible);
  const turn = next?.otherTurns && now.turn !== undefined ? [{ label: "turn", text: String(now.turn) }] : [];
  return [...turn, ...explain(now), ...(before ? [{ label: "before", text: before }] : [])];
}

/** The first answer that changed, where a suite's judge names the same failure as before. */
function unnamedChange(old: Result, next: Result): Row[] | undefined {
  const [before, after] = [old.answerKeys, next.answerKeys];
  if (!before || !after || failureKey(old) !== failureKey(next)) return undefined;
  const at = after.findIndex((key, turn) => key !== before[turn]);
  if (at < 0) return undefined;
  return [
    ...(after.length > 1 ? [{ label: "turn", text: String(at) }] : []),
    { label: "got", text: visible(after[at] as string) },
    { label: "before", text: visible(before[at] ?? "nothing") },
  ];
}

/** Of several wrong turns, one that is newly wrong is shown, or else one that is wrong in a new way. */
function changedTurn(old: Result, next: Result): [was: FailedTurn | undefined, now: Result] {
  const before = new Map(failedTurnsOf(old).map((failed) => [failed.turn, failed]));
  const alone = (failed: FailedTurn): Result => {
    const { otherTurns: _, http: __, ...turn } = failed as Result;
    return { ...turn, id: next.id, case: next.case, verdict: next.verdict, compare: next.compare };
  };
  const turns = next.otherTurns ? failedTurnsOf(next) : [];
  const now =
    turns.find(({ turn }) => !before.has(turn)) ??
    turns.find((failed) => failureKey(alone(failed)) !== failureKey(alone(before.get(failed.turn) as FailedTurn)));
  return [before.get((now ?? next).turn), now === undefined || now === next ? next : alone(now)];
}
