import { failedTurnsOf, type Result } from "../../judge/result.ts";
import { type List, sortedBy } from "../../list.ts";
import type { Change, ReportComparison, ReportDiff } from "../../report/diff.ts";
import { CHANGES, hasRegressed, isRight, lostPasses, newFailures } from "../../report/diff.ts";
import type { Match } from "../../report/match.ts";
import { codeDiffers } from "../../report/report.ts";
import { clipped, counted, grouped } from "../../text/visible.ts";

// Wording shared by a diff's text and Markdown views. It holds no user text, so it needs no escaping.

const CAUSES = {
  subject: "What the subject did",
  gaps: "What the gaps file did",
  suite: "What the suite did",
} as const;

const TITLES: Readonly<Record<Change, string>> = {
  regressed: "regressed",
  missing: "missing from the same suite",
  fixed: "fixed",
  failingDifferently: "failing differently",
  excused: "newly under a gap",
  unexcused: "no longer under a gap",
  added: "added",
  removed: "removed",
  renamed: "renamed",
  changed: "changed",
};

export interface Section {
  readonly cause: string;
  readonly lists: readonly { readonly change: Change; readonly title: string; readonly matches: List<Match> }[];
}

/** The kinds of change that occur. Each list has its failures first, so that truncating it hides none. */
export function sectionsOf({ changes }: ReportDiff): Section[] {
  const rank = (match: Match): number =>
    isRight(match.old) && !isRight(match.new) ? 0 : match.new?.verdict === "fail" ? 1 : 2;
  return (Object.keys(CHANGES) as (keyof typeof CHANGES)[])
    .map((cause) => ({
      cause: CAUSES[cause],
      lists: CHANGES[cause]
        .filter((change) => changes[change].length > 0)
        .map((change) => ({
          change,
          title: `${grouped(changes[change].length)} ${TITLES[change]}`,
          matches: sortedBy(changes[change], rank, (a, b) => a - b),
        })),
    }))
    .filter(({ lists }) => lists.length > 0);
}

function stateOf(result: Result | undefined): string {
  if (result === undefined) return "absent";
  const turns = failedTurnsOf(result).map(({ turn }) => turn);
  const turn =
    result.turn === undefined ? "" : ` at ${turns.length > 1 ? "turns" : "turn"} ${clipped(turns.join(", "), 60)}`;
  return result.reason === undefined ? result.verdict : `${result.verdict} (${result.reason}${turn})`;
}

export function transitionOf({ old, new: next }: Match): string {
  const levels = old && next && old.level !== next.level ? `, ${old.level ?? "must"} → ${next.level ?? "must"}` : "";
  return `${stateOf(old)} → ${stateOf(next)}${levels}`;
}

/** Notes on what the lists of changes don't show. */
export function notesOn(diff: ReportDiff): string[] {
  const { old, new: next, changes, uncompared } = diff;
  const [lost, failing] = [lostPasses(diff).length, newFailures(diff).length];
  const warned = next.warnings?.length ?? 0;
  const noCaseChanged = CHANGES.suite.every((change) => changes[change].length === 0);
  return [
    uncompared > 0 && `Not compared: ${counted(uncompared, "case")} that only one of the reports holds.`,
    old.suite.digest !== next.suite.digest &&
      noCaseChanged &&
      "The suite differs, though in none of these cases: in its order, its resources or its other cases.",
    codeDiffers(old.suite.code, next.suite.code) &&
      "The suite's code differs: its judge, or other code that verdicts rest on.",
    warned > 0 && `The new report has ${counted(warned, "warning")} about its passes, which invigil render shows.`,
    lost > 0 && `Lost with the suite's changes: ${counted(lost, "case")} that used to pass.`,
    failing > 0 && `Now failing the run, though the subject did not regress: ${counted(failing, "case")}.`,
  ].filter((note) => note !== false);
}

/** The closing line: whether the comparison fails, and why. */
export function conclusionOf(comparison: ReportComparison, strict: boolean): string {
  const sum = (count: (diff: ReportDiff) => number): number =>
    comparison.diffs.reduce((total, diff) => total + count(diff), 0);
  const list = (...parts: (readonly [count: number, noun: string])[]): string =>
    parts.flatMap(([count, noun]) => (count > 0 ? counted(count, noun) : [])).join(", ");
  const others = list(
    [sum((diff) => lostPasses(diff).length), "lost case"],
    [sum((diff) => newFailures(diff).length), "other new failure"],
  );
  const regressions = list(
    [sum(({ changes }) => changes.regressed.length), "regression"],
    [sum(({ changes }) => changes.missing.length), "missing case"],
    [sum(({ problems }) => problems.new.length), "new problem"],
    [comparison.dropped.length, "missing report"],
  );
  const partial = comparison.diffs.some((diff) => diff.old.selection ?? diff.new.selection);
  const scope = partial ? ", in the part of the suite that was compared" : "";
  if (hasRegressed(comparison, strict)) return [regressions, others].filter(Boolean).join(", ") + scope;
  return `No regression${scope}${others ? `, but ${others} (--strict counts these)` : ""}`;
}
