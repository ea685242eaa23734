import { groupBy } from "../../group-by.ts";

/** The calls that tests made to one public function, constructor, method or property. */
export interface CapturedKind {
  readonly kind: string;
  /** Each distinct input, as a line of JSON. */
  readonly inputs: readonly string[];
  /** How many calls were captured. */
  readonly calls: number;
  /** How many of them have no input of their own, and are made in the setup or teardown of other inputs. */
  readonly carried: number;
  readonly leftOut: readonly { readonly why: string; readonly calls: number }[];
}

/** What a run of a library's tests showed. */
export interface Captured {
  /** The file from which the library was imported. */
  readonly source: string;
  /** Those that were never called are here too. */
  readonly kinds: readonly CapturedKind[];
  /** The public names whose calls cannot be seen. */
  readonly unwatched: readonly { readonly name: string; readonly why: string }[];
}

/** Calls with one input, or with one reason why they have none. With neither, other inputs carry them. */
export interface SeenCalls {
  readonly kind: string;
  readonly line?: string | undefined;
  readonly calls: number;
  /** Why they are left out, if they are. */
  readonly why?: string | null | undefined;
  /** A side effect that they had, or that their code may have. */
  readonly effect?: string | null | undefined;
  /** The digest of what the tests were given, if it is known. */
  readonly answer?: string | undefined;
}

export function byKind(kinds: readonly string[], seen: readonly SeenCalls[]): CapturedKind[] {
  const all = groupBy(seen, ({ kind }) => kind);
  return kinds.map((kind) => {
    const reasons = groupBy(all.get(kind) ?? [], ({ why }) => why ?? null);
    const kept = reasons.get(null) ?? [];
    const leftOut = Array.from(reasons).flatMap(([why, each]) => (why === null ? [] : { why, calls: callsIn(each) }));
    return {
      kind,
      inputs: [...new Set(kept.flatMap(({ line }) => line ?? []))],
      calls: callsIn(kept),
      carried: callsIn(kept.filter(({ line }) => line === undefined)),
      leftOut: leftOut.sort((a, b) => b.calls - a.calls),
    };
  });
}

const callsIn = (seen: readonly SeenCalls[]): number => seen.reduce((sum, { calls }) => sum + calls, 0);
