import type { Place } from "../errors.ts";
import type { Json } from "../json/index.ts";
import type { Excuse } from "../judge/judge.ts";
import { literalOf } from "../text/glob.ts";
import { globSet, type Ids, unmatchedGlobs } from "../text/glob-set.ts";

/** What a subject gives where it differs from the others, in the words that `compare` prints. */
export interface AcceptedDifference {
  /** A pointer into the answer, in which `*` is any one step. */
  readonly at?: string | undefined;
  readonly gives: string;
  readonly others: string;
}

export interface Gap extends Excuse {
  /** Globs over case ids. */
  readonly cases: readonly string[];
  /** A pattern over the inputs that `compare` makes, and the one kind that it is for. Such a gap has no cases. */
  readonly inputs?: Json | undefined;
  readonly kind?: string | undefined;
  readonly differences?: readonly AcceptedDifference[] | undefined;
  readonly link?: string | undefined;
  readonly suite?: string | undefined;
  /** The values of `process.platform` on which it applies. */
  readonly platform?: readonly string[] | undefined;
  /** By a case's id, the one failure that is excused. All the gaps of a run share one map. */
  readonly pins?: ReadonlyMap<string, string> | undefined;
  /** Where one of its globs is written. */
  readonly place?: ((glob: number) => Place) | undefined;
}

const NONE: readonly Gap[] = [];

export const globsOf = (gaps: readonly Gap[]): string[] => gaps.flatMap(({ cases }) => cases);

/** Finds the gaps that cover a case. */
export type Covering = (id: string) => readonly Gap[];

export function coverageOf(gaps: readonly Gap[]): Covering {
  if (gaps.length === 0) return () => NONE;
  const owners = gaps.flatMap((gap) => gap.cases.map(() => gap));
  const matching = globSet(globsOf(gaps));
  return (id) => matching(id).map((at) => owners[at] as Gap);
}

/** Finds the id that differs from a glob only in letter case, surrounding spaces or Unicode form. */
export function lookAlikes(ids: Iterable<string>): (glob: string) => string | undefined {
  const folded = (id: string): string => id.normalize().toLowerCase().trim();
  let byFolded: Map<string, string> | undefined;
  return (glob) => {
    byFolded ??= new Map(Array.from(ids, (id) => [folded(id), id]));
    return byFolded.get(folded(literalOf(glob) ?? ""));
  };
}

export interface DeadGlob {
  readonly detail: string | undefined;
  readonly message: string;
  readonly place: Place | undefined;
}

/** Globs that match nothing in the whole suite. Left in place, one could hide the failure of a case added later. */
export function deadGlobs(gaps: readonly Gap[], ids: Ids): DeadGlob[] {
  const dead = unmatchedGlobs(globsOf(gaps), ids);
  const lookAlikeOf = lookAlikes(ids.keys());
  return gaps.flatMap((gap) =>
    gap.cases.flatMap((glob, at) => {
      if (!dead.has(glob)) return [];
      const near = lookAlikeOf(glob);
      return {
        message: `The gap ${JSON.stringify(gap.id)} names ${JSON.stringify(glob)}, which matches no case.`,
        detail: near && `The case ${JSON.stringify(near)} differs from it only in letter case, spaces or Unicode form.`,
        place: gap.place?.(at),
      };
    }),
  );
}
