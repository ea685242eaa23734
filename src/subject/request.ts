import type { Json } from "../json/index.ts";
import type { Answer } from "./answer.ts";

/** All that a subject is told. It has no place for an oracle or a case's id. */
export type Request = {
  readonly kind: string;
  readonly input?: Json | undefined;
  readonly inputBase64?: string | undefined;
  readonly now?: string | undefined;
  /** The address of the case's scripted server. */
  readonly url?: string | undefined;
  /** The case's own folder. */
  readonly folder?: string | undefined;
  /** Never sent. The transport kills the process, starts another, and takes `RESTARTED` as this turn's answer. */
  readonly restart?: true | undefined;
};

/** What `{{url}}` and `{{folder}}` stand for in a subject's command and environment. */
export type Given = { readonly url?: string | undefined; readonly folder?: string | undefined };

/** One case's requests: one alone, or a conversation's opening and its turns. */
export type Exchange = readonly Request[];

/**
 * What one attempt at a task is given, such as a server, and where it is observed. A task that is asked again after a
 * crash gets a new one.
 */
export interface Scope {
  readonly given: Given;
  /** Keeps out of reports a path that the transport chose for this attempt. It is stored as `{{name}}`. */
  hide(name: string, path: string): void;
  /** The request that follows these answers, with what is given and saved filled in. Undefined if a save failed. */
  requestAfter(answers: readonly Answer[]): Request | undefined;
  /** A later turn's input, filled in. Undefined while it names a value that has yet to be saved. */
  inputAhead(turn: number): Json | undefined;
  /** Whether, since the last call, the subject was seen to do something that restarts its timeout. */
  hasProgressed(): boolean;
  /** For how long after the last answer the subject is still observed. Until then it must not be ended, nor its input. */
  readonly quietMs: number;
  /**
   * Starts that time, if it has not started, and resolves when it has passed. Observing then stops, but the folder is left
   * to a process that has yet to end.
   */
  quiet(): Promise<void>;
  /** Stops observing at once, and frees what was given. False if the scope was closed, or settled, before. */
  close(): boolean;
  /** After the quiet time, closes and settles the task with these answers and what was observed. It does not wait for that. */
  settle(answers: readonly Answer[]): void;
}

export interface Task {
  /** As written. With a scope, only their number is final. */
  readonly exchange: Exchange;
  /** Called for each attempt. The scope's `settle` then takes the place of the task's. */
  readonly open?: (() => Scope) | undefined;
  /** How many tasks may be in flight in one process, while this is one of them. */
  readonly mostInFlight?: number | undefined;
  /** Seconds, in place of the run's timeout. `launchFor` and `limitsFor` apply it. */
  readonly timeout?: number | undefined;
  /** Whether it needs a fresh process that serves no other task. Start that with `launchFor`. */
  readonly ownProcess?: boolean | undefined;
  /** Called once, with an answer for each request up to one that ends the conversation. */
  settle(answers: readonly Answer[]): void;
}

/** Whether a request is the first that a process gets of its case. */
export const isOpening = (exchange: Exchange, turn: number): boolean =>
  turn === 0 || exchange[turn - 1]?.restart === true;
