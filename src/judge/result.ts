// A case's verdict and evidence, in the form that a report stores.
import type { CompareOptions, Json } from "../json/index.ts";
import type { StoredHttp } from "./evidence/stored-http.ts";
import type { Reason } from "./failures.ts";
import type { Level } from "./level.ts";
import type { Oracle } from "./oracle.ts";

export const VERDICTS = ["pass", "fail", "advisory", "gap", "stale", "unclaimed", "disabled"] as const;
export type Verdict = (typeof VERDICTS)[number];
/** The verdicts that fail a run. */
export const isFailing = (verdict: Verdict | undefined, strict: boolean | undefined): boolean =>
  verdict === "fail" || verdict === "stale" || (verdict === "advisory" && strict === true);

/** An answer as the protocol writes it. Exactly one member is present. */
export type StoredAnswer = {
  readonly value?: Json;
  readonly valueBase64?: string;
  readonly error?: { readonly name?: string; readonly message?: string };
  readonly skip?: string;
};

/** A part of an answer, or of a list of requests, that broke a pattern. */
export type FailedPart = {
  readonly pointer: string;
  /** The literal or the test that it failed. Absent if it broke an oracle that stands beside the pattern. */
  readonly expected?: Json;
  /** What is there. With no `actual`, `length` or `withheld`, nothing is. */
  readonly actual?: Json;
  /** What the subject gave there, if normalizing changed it. */
  readonly raw?: Json;
  /** In place of `actual`, where only the length is wrong. */
  readonly length?: number;
  /** Something is there that a report does not keep: a measured time, or more than one header or member of a request. */
  readonly withheld?: true;
  /** On the last part that is kept of a pattern's, how many more failed. */
  readonly moreParts?: number;
  /** Beside `moreParts`, a digest of where those are and what is there, after masking. */
  readonly moreDigest?: string;
};

/** A result's values as they were compared. Each is present only if normalizing changed it. */
export type NormalizedSides = Pick<FailedTurn, "expect" | "answer" | "other">;

/** What a result says of the one turn that failed. */
export type FailedTurn = {
  readonly reason?: Reason;
  /** In a conversation, the turn that failed (0 is the opening). `input`, `expect` and `answer` are that turn's. */
  readonly turn?: number;
  readonly input?: Json;
  readonly inputBase64?: string;
  readonly now?: string;
  readonly expect?: Oracle;
  /** The turn's `tolerate` accepts the answer. */
  readonly tolerated?: true;
  readonly answer?: StoredAnswer;
  /** The answer of the case that `sameAs` or `differsFrom` names. */
  readonly other?: StoredAnswer;
  readonly normalized?: NormalizedSides;
  /** In place of `answer`, for one that a pattern judged. */
  readonly failedParts?: readonly FailedPart[];
  /** The first line of a fault that no gap covers. */
  readonly fault?: string;
  /** Where in the value the first difference lies. */
  readonly pointer?: string;
  /** A sentence on the verdict: what is wrong, which feature is not claimed, or why the case is disabled. */
  readonly note?: string;
};

export type Result = FailedTurn & {
  readonly id: string;
  /** A short digest of all of the case but its id, its level and its citations. */
  readonly case: string;
  /** The case's position in the suite, from 0. Only in a report with a `selection`. */
  readonly index?: number;
  /** Absent for `must`. */
  readonly level?: Level;
  /** The ids of the requirements that the case cites. */
  readonly covers?: readonly string[];
  readonly verdict: Verdict;
  /** The id of the gap that excuses this case, or that is stale for it. */
  readonly gap?: string;
  readonly notReached?: number;
  /** Which of the turns that were reached are restarts, if any is. */
  readonly restarts?: readonly number[];
  readonly compare?: CompareOptions;
  /** Every turn's answer, for a passing conversation whose oracles allow more than one answer. */
  readonly answers?: readonly StoredAnswer[];
  /** The other turns of a conversation that failed too, in order. */
  readonly otherTurns?: readonly FailedTurn[];
  /** Every turn's answer as a pin words it, where a suite's own judge may have left wrong ones unnamed. */
  readonly answerKeys?: readonly string[];
  readonly http?: StoredHttp;
};

/** All of a result but what identifies its case. */
export type Outcome = Omit<Result, "id" | "case" | "index" | "level" | "covers">;

/** A result with its values as they were compared. */
export function afterNormalizing<Turn extends FailedTurn>(turn: Turn): Turn {
  if (turn.normalized === undefined) return turn;
  const { expect = turn.expect, answer = turn.answer, other = turn.other } = turn.normalized;
  return { ...turn, expect, answer, other };
}

/** Every failure of a case, in the order of its turns. */
export function failedTurnsOf(outcome: Outcome): FailedTurn[] {
  if (outcome.reason === undefined) return [];
  return [outcome, ...(outcome.otherTurns ?? [])].sort((a, b) => (a.turn ?? 0) - (b.turn ?? 0));
}

/** Whether the requests to a case's server are all that is wrong with it. Its result then has no oracle or answer. */
export const hasOnlyWrongRequests = ({ reason, http, answer, failedParts }: Outcome): boolean =>
  reason === "mismatch" && http?.failedParts !== undefined && answer === undefined && failedParts === undefined;

/** Whether the turn that failed is a restart, which has no input and no oracle. */
export const failsAtRestart = ({ turn, restarts }: Outcome): boolean => restarts?.some((at) => at === turn) ?? false;
