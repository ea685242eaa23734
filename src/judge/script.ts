import type { Json } from "../json/index.ts";
import { ANY, type Shape } from "./patterns/syntax.ts";

/** What the server does with one request. */
export type ScriptedReply = {
  readonly status?: number | undefined;
  /** A list is sent as a line for each item. */
  readonly headers?: Readonly<Record<string, string | readonly string[]>> | undefined;
  readonly json?: Json | undefined;
  readonly body?: string | undefined;
  readonly bodyBase64?: string | undefined;
  /** In seconds. */
  readonly delay?: number | undefined;
  /** Closes the connection without answering. */
  readonly drop?: boolean | undefined;
  /** Closes the connection after this many bytes of the body. */
  readonly cutAfter?: number | undefined;
};

/** A case's `http`. */
export type Script = {
  readonly replies?: readonly ScriptedReply[] | undefined;
  /** The reply to every request past the last of `replies`. */
  readonly otherwise?: ScriptedReply | undefined;
  /** A pattern over the list of observed requests. */
  readonly requests?: Json | undefined;
  /** Seconds for which the server listens after the case's last answer. */
  readonly quiet?: number | undefined;
};

export const DEFAULT_STATUS = 200;
export const PAST_THE_END: ScriptedReply = { status: 500, body: "The script has no reply for this request.\n" };

/** A request that reached a case's server. */
export type ObservedRequest = {
  readonly method: string;
  /** The path and the query, as they were sent. */
  readonly target: string;
  /** Undecoded, and without the query. */
  readonly path: string;
  readonly query: Readonly<Record<string, string | readonly string[]>>;
  /** Names are in lower case, and the values of a repeated one are joined with ", ", or for cookies a line feed. */
  readonly headers: Readonly<Record<string, string>>;
  /** Absent if the client never finished sending it, or if its encoding is unknown. */
  readonly body?: string | { readonly base64: string };
  readonly json?: Json;
  readonly origin: "main" | "other";
  /** The seconds since the reply before it. Absent from the first. */
  readonly waited?: number;
};

const REQUEST: Record<keyof ObservedRequest, Shape> = {
  method: ANY,
  target: ANY,
  path: ANY,
  query: { text: true },
  headers: { text: true, caseless: true },
  body: { text: true },
  json: ANY,
  origin: ANY,
  waited: ANY,
};
export const REQUESTS: Shape = { items: { members: REQUEST } };
