import type { Json } from "../json/index.ts";
import type { Variables } from "./patterns/variables.ts";
import type { Taken } from "./routes.ts";
import type { ObservedRequest, Origin } from "./script.ts";

/** What the runner gave the attempt whose answers count, and what it saw that attempt do. */
export interface Observation {
  /** By the names that stand for them, such as `url`. They differ from run to run. */
  readonly given: Readonly<Record<string, string>>;
  /** What only the subject's command was given, by the same names. The case cannot use them, and no report shows them. */
  readonly placeholderValues?: Readonly<Record<string, string>> | undefined;
  /** What the cases that it is compared with were given or saved, by names such as `url of login`. No report shows them. */
  readonly valuesOfOtherCases?: ReadonlyMap<string, Json> | undefined;
  readonly requests: readonly ObservedRequest[];
  /** For each request, unless the Nth simply took the Nth reply. */
  readonly taken?: readonly Taken[] | undefined;
  /** The origins with which the subject began a TLS handshake. */
  readonly handshakes?: readonly Origin[] | undefined;
}

export const NOTHING_OBSERVED: Observation = { given: {}, requests: [] };

/** The latest value of each name that the requests up to the end of a turn saved. */
export const savedUpTo = ({ requests, taken = [] }: Observation, turn: number): Variables =>
  new Map(taken.flatMap(({ saved = [] }, at) => ((requests[at] as ObservedRequest).turn <= turn ? [...saved] : [])));
