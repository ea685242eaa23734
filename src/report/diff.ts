import { InvigilError } from "../errors.ts";
import { quote } from "../json/index.ts";
import { failureKey } from "../judge/evidence/failure-key.ts";
import { isFailing, type Result } from "../judge/result.ts";
import { itemsAt, joined, type List } from "../list.ts";
import { type Match, matchResults } from "./match.ts";
import { isRejudged, wrongTurnsOf } from "./rejudged.ts";
import { codeDiffers, type Report } from "./report.ts";
import { selectionKey } from "./shard.ts";

/** The kinds of change, grouped by what caused them. */
export const CHANGES = {
  subject: ["regressed", "missing", "fixed", "failingDifferently"],
  gaps: ["excused", "unexcused"],
  suite: ["added", "removed", "renamed", "changed"],
} as const;

export type Change = (typeof CHANGES)[keyof typeof CHANGES][number];

export interface ReportDiff {
  readonly old: Report;
  readonly new: Report;
  readonly changes: Readonly<Record<Change, List<Match>>>;
  readonly problems: { readonly new: Report["problems"]; readonly gone: Report["problems"] };
  /** With `--common`, how many cases were left out because only one report holds them. */
  readonly uncompared: number;
}

/** Two sets of reports. `dropped` have no new report, and `fresh` no old one. */
export interface ReportComparison {
  readonly diffs: readonly ReportDiff[];
  readonly dropped: readonly Report[];
  readonly fresh: readonly Report[];
}

/** A stale case has the right answer too. */
export const isRight = (result: Result | undefined): boolean =>
  result?.verdict === "pass" || result?.verdict === "stale";

/** With `common`, a case that only one report holds is left out, so that different selections can be compared. */
export function diffOf(old: Report, next: Report, common: boolean): ReportDiff {
  if (!common) requireSameSelection(old, next);
  const all = matchResults(old.results, next.results);
  const names = Object.values(CHANGES).flat();
  const indexes = new Map(names.map((name) => [name, [] as number[]]));
  const otherCode = codeDiffers(old.suite.code, next.suite.code);
  const flaky = new Set(next.gaps?.filter((gap) => gap.flaky).map(({ id }) => id));
  let shared = 0;
  for (let at = 0; at < all.length; at++) {
    const match = all.at(at) as Match;
    if (match.old && match.new) shared++;
    else if (common) continue;
    if (otherCode && isRejudged(match)) indexes.get("changed")?.push(at);
    else
      for (const change of changesOf(match, old.suite.digest === next.suite.digest, flaky))
        indexes.get(change)?.push(at);
  }
  if (shared === 0 && (common || old.suite.name !== next.suite.name)) {
    const suites = [...new Set([old.suite.name, next.suite.name])].map(quote).join(" and ");
    throw new InvigilError(`the reports of ${suites} have no case in common`);
  }
  const lists = Array.from(indexes, ([name, some]) => [name, itemsAt(all, some)]);
  const changes = Object.fromEntries(lists) as ReportDiff["changes"];
  const only = (these: Report, those: Report): Report["problems"] => {
    const known = new Set(those.problems.map(({ message }) => message));
    return these.problems.filter(({ message }) => !known.has(message));
  };
  return {
    old,
    new: next,
    changes,
    problems: { new: only(next, old), gone: only(old, next) },
    uncompared: common ? all.length - shared : 0,
  };
}

function requireSameSelection(old: Report, next: Report): void {
  const hint = "--common compares only the cases that both hold.";
  const [before, after] = [old.selection, next.selection];
  if (selectionKey(before) !== selectionKey(after) || before?.shard !== after?.shard) {
    const which =
      before && after ? "the reports are of different selections" : `the ${before ? "old" : "new"} report is partial`;
    throw new InvigilError(`${which}, so a case that one lacks may just not have been run`, { hint });
  }
  if (after?.shard !== undefined && old.suite.digest !== next.suite.digest)
    throw new InvigilError("the suite changed, so cases have moved between shards", { hint: `Merge first. ${hint}` });
}

function changesOf({ old, new: next }: Match, sameSuite: boolean, flaky: ReadonlySet<string>): Change[] {
  if (old === undefined) return ["added"];
  if (next === undefined) return [sameSuite ? "missing" : "removed"];
  if (old.case !== next.case) return ["changed"];
  // A case that is known to fail now and then has not regressed when it does.
  const isUnlucky = isRight(old) && next.verdict === "gap" && flaky.has(next.gap as string);
  const change = isUnlucky ? "excused" : outcomeChange(old, next);
  // A level is outside the digest. The oracles are the same, so what the subject did still counts beside it.
  const changes = [old.id !== next.id && "renamed", old.level !== next.level && "changed", change] as const;
  return changes.filter((each) => typeof each === "string");
}

function outcomeChange(old: Result, next: Result): Change | undefined {
  if (isRight(old) !== isRight(next)) return isRight(old) ? "regressed" : "fixed";
  if (breaksTurn(old, next)) return "regressed";
  if (!isRight(old) && (failureKey(old) !== failureKey(next) || answersDiffer(old, next) || isRegraded(old, next)))
    return hasWorsened(old, next) ? "regressed" : "failingDifferently";
  // Then only the level can have made a failure advisory, or the reverse.
  if (old.verdict === next.verdict || (isUnexcused(old) && isUnexcused(next))) return undefined;
  return next.gap === undefined ? "unexcused" : "excused";
}

const isUnexcused = ({ verdict }: Result): boolean => verdict === "fail" || verdict === "advisory";

/** `tolerate` may judge a part that a failure's key overlooks, such as a refusal's message. */
const isRegraded = (old: Result, next: Result): boolean =>
  old.level === next.level && old.verdict !== next.verdict && isUnexcused(old) && isUnexcused(next);

/** Of a case that fails in another way than before. */
const hasWorsened = (old: Result, next: Result): boolean =>
  old.verdict === "gap" ? isUnexcused(next) : old.verdict === "advisory" && next.verdict === "fail";

/** A result without `answerKeys` may be older than that member. */
const answersDiffer = ({ answerKeys: before }: Result, { answerKeys: after }: Result): boolean =>
  before !== undefined && after !== undefined && before.join("\n") !== after.join("\n");

/** Whether a conversation that failed before now fails at a turn that used to be right. */
function breaksTurn(old: Result, next: Result): boolean {
  if (next.turn === undefined) return false;
  // A conversation's mismatch names no turn if only its HTTP requests were wrong.
  if (old.turn === undefined) return old.reason === "mismatch";
  const [before, after] = [wrongTurnsOf(old), wrongTurnsOf(next)];
  const last = before.at(-1) as number;
  // Nothing is known of turns that were not reached, or that follow the one at which a suite's own judge stopped.
  const isCutShort = old.notReached !== undefined || (old.expect === undefined && !after.includes(last));
  const wasWrong = new Set(before);
  return after.some((turn) => !wasWrong.has(turn) && !(isCutShort && turn > last));
}

/** Cases that passed until the suite changed or removed them. */
export const lostPasses = ({ changes }: ReportDiff): List<Match> =>
  joined(changes.changed, changes.removed).filter(
    ({ old, new: next }) => isRight(old) && !isRight(next) && !isRelevelled({ old, new: next }),
  );

/** Such a case is among the subject's changes too, if its answer changed. */
const isRelevelled = ({ old, new: next }: Match): boolean => old?.case === next?.case && old?.level !== next?.level;

/** Cases that fail now and did not before, though the subject is not known to have changed. */
export function newFailures({ changes, new: { strict } }: ReportDiff): List<Match> {
  const { added, changed, failingDifferently, excused, unexcused } = changes;
  const isOwn = (match: Match): boolean =>
    !isRelevelled(match) || !outcomeChange(match.old as Result, match.new as Result);
  return joined(added, changed.filter(isOwn), failingDifferently, excused, unexcused).filter(
    (match) => isFailing(match.new?.verdict, strict) && !isFailing(match.old?.verdict, strict),
  );
}

export function hasRegressed({ diffs, dropped }: ReportComparison, strict: boolean): boolean {
  const regressed = ({ changes, problems }: ReportDiff): boolean =>
    changes.regressed.length + changes.missing.length + problems.new.length > 0;
  const worse = (diff: ReportDiff): boolean => lostPasses(diff).length + newFailures(diff).length > 0;
  return dropped.length > 0 || diffs.some((diff) => regressed(diff) || (strict && worse(diff)));
}
