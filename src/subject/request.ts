import type { Json } from "../json/index.ts";
import type { Answer } from "./answer.ts";

/** All that a subject is told. It has no place for an oracle or a case's id. */
export type Request = {
  readonly kind: string;
  readonly input?: Json | undefined;
  readonly inputBase64?: string | undefined;
  readonly now?: string | undefined;
};

/** One case's requests: one alone, or a conversation's opening and its turns. */
export type Exchange = readonly Request[];

export interface Task {
  readonly exchange: Exchange;
  /** Called once, with an answer for each request up to one that ends the conversation. */
  settle(answers: readonly Answer[]): void;
}
