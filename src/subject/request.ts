import type { Json } from "../json/value.ts";

/** All that a subject is told. It has no place for an oracle or a case's id. */
export type Request = {
  readonly kind: string;
  readonly input?: Json | undefined;
  readonly inputBase64?: string | undefined;
  readonly now?: string | undefined;
};

/** One case's requests: one alone, or a conversation's opening and its turns. */
export type Exchange = readonly Request[];

/** An array will do, and so will something that makes each exchange when it is needed. */
export type Exchanges = Pick<readonly Exchange[], "length" | "at">;
