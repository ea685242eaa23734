import type { Json } from "../json/index.ts";
import type { Case } from "./case.ts";
import { ANY, type Shape } from "./patterns/syntax.ts";

/** A part of a body that is sent on its own. */
export type Chunk =
  | string
  | {
      readonly body?: string | undefined;
      readonly bodyBase64?: string | undefined;
      /** In seconds. */
      readonly delay?: number | undefined;
      /** It waits until this turn has been asked. */
      readonly turn?: number | undefined;
    };

/** `dateIn` is the HTTP date that is at least so many seconds after the reply. */
export type HeaderValue = string | { readonly dateIn: number };

export type Times = number | { readonly $min?: number | undefined; readonly $max?: number | undefined };

/** What the server does with one request. */
export type ScriptedReply = {
  /** A pattern over the requests that may take it. */
  readonly when?: Json | undefined;
  /** How often it must be used. */
  readonly times?: Times | undefined;
  readonly status?: number | undefined;
  /** A list is sent as a line for each item. */
  readonly headers?: Readonly<Record<string, HeaderValue | readonly HeaderValue[]>> | undefined;
  readonly json?: Json | undefined;
  readonly body?: string | undefined;
  readonly bodyBase64?: string | undefined;
  readonly chunks?: readonly Chunk[] | undefined;
  /** Cuts the body into chunks of this size. */
  readonly chunkBytes?: number | undefined;
  /** What follows the body. */
  readonly then?: "end" | "hold" | "drop" | undefined;
  /** Is sent as soon as the request's headers have come. */
  readonly early?: boolean | undefined;
  /** In seconds. */
  readonly delay?: number | undefined;
  /** Closes the connection without answering. */
  readonly drop?: boolean | undefined;
  /** Closes the connection after this many bytes of the body. */
  readonly cutAfter?: number | undefined;
};

export const BAD_CERTIFICATES = ["untrusted", "expired", "wrong-host"] as const;
/** True is a good certificate. */
export type Tls = boolean | (typeof BAD_CERTIFICATES)[number];

/** A case's `http`. */
export type Script = {
  readonly replies?: readonly ScriptedReply[] | undefined;
  /** The reply to every request that takes none of `replies`. */
  readonly otherwise?: ScriptedReply | undefined;
  /** A pattern over the list of observed requests. */
  readonly requests?: Json | undefined;
  /** Seconds for which the server listens after the case's last answer. */
  readonly quiet?: number | undefined;
  readonly tls?: Tls | undefined;
  readonly otherTls?: Tls | undefined;
};

export const DEFAULT_STATUS = 200;
export const PAST_THE_END: ScriptedReply = { status: 500, body: "The script has no reply for this request.\n" };

/** The first step of a failure's path, where that is about a reply and not about a request. */
export const REPLIES = "replies";

export const ORIGINS = ["main", "other"] as const;
export type Origin = (typeof ORIGINS)[number];

export const tlsKeyOf = (origin: Origin): "tls" | "otherTls" => (origin === "main" ? "tls" : "otherTls");

/** Those whose certificate a client must refuse. */
export const refusedOrigins = (script: Script): Origin[] =>
  ORIGINS.filter((origin) => typeof script[tlsKeyOf(origin)] === "string");

/** How often a reply must be used, and how often it may be. */
export const usesOf = ({ times = 1 }: Pick<ScriptedReply, "times">): { least: number; most: number } =>
  typeof times === "number" ? { least: times, most: times } : { least: times.$min ?? 0, most: times.$max ?? Infinity };

/** The uses of a reply that are sure to end. Only those restart the timeout, or a client could poll for ever. */
export function boundedUses(reply: ScriptedReply): number {
  const { least, most } = usesOf(reply);
  return most === Infinity ? least : most;
}

/** How many requests a script foresees. Any further ones are limited. */
export const foreseenRequests = ({ replies = [] }: Script): number =>
  replies.reduce((sum, reply) => sum + boundedUses(reply), 0);

/** Whether the Nth request may take another reply than the Nth. */
export const hasRoutes = (replies: readonly Pick<ScriptedReply, "when" | "times">[] = []): boolean =>
  replies.some(({ when, times }) => when !== undefined || times !== undefined);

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
  /** The fields of a URL-encoded or multipart body. Null for one that cannot be read as its type says. */
  readonly form?: Readonly<Record<string, Json>> | null;
  readonly origin: Origin;
  /** The last that had been asked when it came. */
  readonly turn: number;
  /** Whether the client closed the connection while the reply was unfinished or held. */
  readonly hungUp: boolean;
  /** The seconds since the reply before it. Absent from the first. */
  readonly waited?: number;
};

/** A suite's own reply to a request, or undefined to leave it to the script. */
export type ComputeReply = (
  testCase: Case,
  request: ObservedRequest,
  earlierRequests: readonly ObservedRequest[],
) => ScriptedReply | undefined;

const MEMBERS: Record<keyof ObservedRequest, Shape> = {
  method: ANY,
  target: ANY,
  path: ANY,
  query: { text: true },
  headers: { text: true, caseless: true },
  body: { text: true },
  json: ANY,
  form: { text: true },
  origin: { oneOf: ORIGINS },
  turn: ANY,
  hungUp: { oneOf: [true, false] },
  waited: ANY,
};
export const REQUEST: Shape = { members: MEMBERS };
export const REQUESTS: Shape = { items: REQUEST };
