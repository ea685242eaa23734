import type { Json } from "../json/index.ts";
import type { Shape } from "../judge/patterns/syntax.ts";
import { textOf } from "../text/bytes.ts";

export type Answer =
  | ({ readonly type: "value"; readonly value: Json } & ValueNotes)
  /** Bytes that are not UTF-8. Those that are count as the value that is their text. */
  | { readonly type: "bytes"; readonly base64: string }
  | Refused
  | { readonly type: "skip"; readonly gap: string }
  | Breakdown;

/** An answer that an oracle can accept: a value or a refusal. */
export type Reply = Extract<Answer, { type: "value" | "bytes" | "refusal" }>;
type Value = Extract<Answer, { type: "value" | "bytes" }>;

export const isReply = (answer: Answer): answer is Reply => answer.type !== "skip" && answer.type !== "breakdown";
export const isValue = (answer: Answer | undefined): answer is Value =>
  answer?.type === "value" || answer?.type === "bytes";

/** Whether an answer is one that a broken program could not have given. */
export const isSuccess = (answer: Answer): boolean =>
  answer.type === "bytes" || (answer.type === "value" && answer.failure === undefined);

/** What a transport knows of a value that it has built itself. */
interface ValueNotes {
  /** How a pattern may spell its parts. */
  readonly shape?: Shape | undefined;
  /** The value with the parts that differ from run to run, which only a pattern gets to see. */
  readonly forPatterns?: Json | undefined;
  /** Present if it tells of a program that failed: the status and stderr, for display only. */
  readonly failure?: string | undefined;
  /** Present if that program left a stack trace: the detail of the crash that this is, unless the oracle judges `stderr`. */
  readonly crash?: string | undefined;
  /** Present if an event stream ended early: the detail of the failure that this is, unless the oracle counts its `events`. */
  readonly shortfall?: string | undefined;
  /** For display only, if the case fails. */
  readonly detail?: string | undefined;
}

interface Refused {
  readonly type: "refusal";
  readonly name?: string | undefined;
  readonly message?: string | undefined;
  /** Whatever else the library's error holds, for a pattern to judge. */
  readonly data?: Json | undefined;
  /** For display only. Like a breakdown's detail, it never enters a report. */
  readonly detail?: string | undefined;
}

export interface Breakdown {
  readonly type: "breakdown";
  readonly reason: "fault" | "crash" | "timeout" | "protocol" | "not-run";
  /** For display only. It may hold paths and tracebacks, and so never enters a report. */
  readonly detail: string;
}

/** A failure of the run that no single case caused. The message is the same on every machine. */
export type Problem = {
  readonly reason: "crash" | "timeout" | "protocol" | "not-run" | "gaps";
  readonly message: string;
};

export const breakdown = (reason: Breakdown["reason"], detail: string): Breakdown => ({
  type: "breakdown",
  reason,
  detail,
});

/** Stands as the answer to a restart, so that every turn keeps its number. */
export const RESTARTED: Reply = { type: "value", value: null };

export function bytesAnswer(bytes: Buffer): Value {
  const value = textOf(bytes);
  return value === undefined ? { type: "bytes", base64: bytes.toString("base64") } : { type: "value", value };
}

/** Undefined for a value that is not text, or that UTF-8 cannot hold. */
export function base64Of(answer: Value): string | undefined {
  if (answer.type === "bytes") return answer.base64;
  const { value } = answer;
  return typeof value === "string" && value.isWellFormed() ? Buffer.from(value).toString("base64") : undefined;
}

/** A wrong value or a refused turn doesn't stop a conversation. */
export const endsConversation = (answer: Answer, isOpening: boolean): boolean =>
  answer.type === "skip" || answer.type === "breakdown" || (answer.type === "refusal" && isOpening);

/** Maps a refusal's name to the suite's name for that error. */
export function renamed(answer: Answer, names: Readonly<Record<string, string>> | undefined): Answer {
  if (answer.type !== "refusal" || answer.name === undefined || names === undefined) return answer;
  return Object.hasOwn(names, answer.name) ? { ...answer, name: names[answer.name] } : answer;
}

/** The detail of a case's last answer, such as stderr or a traceback, if it has one. */
export function detailIn(answers: readonly Answer[] | undefined): string | undefined {
  const last = answers?.at(-1);
  return last && "detail" in last ? last.detail : undefined;
}
