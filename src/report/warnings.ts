import { byCodePoint, quote } from "../json/print.ts";
import type { Result } from "../judge/result.ts";
import type { List } from "../list.ts";
import type { Report, Warning } from "./report.ts";

/** What a run saw that its results don't show. */
export interface Observations {
  /** Whether the subject refused, and never gave a value. */
  readonly onlyRefused: boolean;
  /** Whether it is a program that never exited with status 0. */
  readonly onlyFailed: boolean;
}

const ONLY_REFUSALS: Warning = {
  reason: "only-refusals",
  message: "The subject never gave a value, so its refusals prove nothing: a broken program refuses too.",
};

export const ONLY_FAILURES: Warning = {
  reason: "only-failures",
  message: "The subject never exited with status 0, so its failures prove nothing: a broken program fails too.",
};

const ONLY_GAPS: Warning = {
  reason: "only-gaps",
  message: "The subject never gave a value or a refusal. Only its gaps keep this run green.",
};

const STACK_TRACE = "stack-trace";

/** Whether the subject gave a value or a refusal. A later turn is asked only after one. */
const hasReply = ({ verdict, reason, turn }: Result): boolean =>
  verdict === "pass" || verdict === "stale" || reason === "mismatch" || Boolean(turn);

export const someCases = (ids: readonly string[]): string =>
  `${ids.length} of the cases: ${ids.toSorted(byCodePoint).slice(0, 5).map(quote).join(", ")}`;

export function warningsFrom(results: List<Result>, { onlyRefused, onlyFailed }: Observations): Warning[] {
  if (onlyRefused) return [ONLY_REFUSALS];
  if (onlyFailed) return [ONLY_FAILURES];
  return results.some((result) => hasReply(result) || result.verdict === "fail") ? [] : [ONLY_GAPS];
}

/** No run gives this warning any more, but stored shards have it. */
function mergeStackTraces(all: readonly Warning[]): Warning[] {
  const cases = all.flatMap(({ reason, cases = [] }) => (reason === STACK_TRACE ? cases : [])).sort(byCodePoint);
  const message = `An exit status that counts as an answer came with a stack trace, which suggests a bug, in ${someCases(cases)}.`;
  return cases.length > 0 ? [{ reason: STACK_TRACE, message, cases }] : [];
}

/** The warnings of the whole run, whose `results` these are. One shard's values answer for another's refusals. */
export function mergeWarnings(shards: readonly Report[], results: List<Result>): Warning[] {
  const all = shards.flatMap(({ warnings = [] }) => warnings);
  const replying = shards.filter((shard) => shard.results.some(hasReply));
  const allWarn = (warning: Warning): boolean =>
    replying.length > 0 && replying.every(({ warnings }) => warnings?.some(({ reason }) => reason === warning.reason));
  const derived = [ONLY_REFUSALS.reason, ONLY_FAILURES.reason, ONLY_GAPS.reason, STACK_TRACE];
  return [
    ...warningsFrom(results, { onlyRefused: allWarn(ONLY_REFUSALS), onlyFailed: allWarn(ONLY_FAILURES) }),
    ...mergeStackTraces(all),
    ...all.filter(({ reason }) => !derived.includes(reason)),
  ];
}
