/** The version of Funora's conformance protocol that is spoken here. */
export const PROTOCOL = 1;

/** A case, as a runner sends it. */
export interface FunoraCase {
  /** Copied into the answer. */
  readonly id?: string | undefined;
  /** Such as `serialize` or `rate_budget`. An unknown kind is answered with `fail`. */
  readonly kind: string;
  /** A reference into the kind's vector file, such as `serialize.accept[0]` or `scenarios[3]`. */
  readonly vector?: string | undefined;
  /** The two capability kinds have these three in place of `vector`. */
  readonly capability?: string | undefined;
  readonly state?: string | undefined;
  readonly opted_in?: boolean | undefined;
  /** A runner may send these two. They are not read. */
  readonly suite?: string | undefined;
  readonly why?: string | undefined;
}

/** What was computed. The case's kind decides which members are present. */
export interface Results {
  /** `serialize`, `fingerprint` and the capability kinds. For a `_refuses` kind, the name of the error's class. */
  value?: string;
  /** `resume`: the ids of the events delivered at each step. */
  steps?: string[][];
  /** `rate_budget`: when each request was sent, in ms, or null if it was refused. */
  sent?: (number | null)[];
  /** `rate_budget`, in a concurrent scenario: the indices of the sent requests, in order of sending. */
  served?: number[];
  /** `outbound_governor`: `allowed` or the limit that was hit, for each send. */
  decisions?: string[];
  /** `retries`: each attempt. */
  retry_trace?: { attempt: number; classified_as: string; retried: boolean; delay_ms: number; reason_code: string }[];
  /** `retries`: how many requests were made. */
  requests?: number;
  /** `retries`: the total wait. */
  waited_ms?: number;
}

/** `pass` means only that a result was computed. A runner still has to judge it. */
export type FunoraAnswer =
  ({ id: string; outcome: "pass" } & Results) | { id: string; outcome: "fail"; detail: string };
