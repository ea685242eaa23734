import { globFor, literalOf } from "../../text/glob.ts";
import { matchesByGlob } from "../../text/glob-set.ts";
import { coverageOf, type Gap, globsOf, lookAlikes } from "../matching.ts";
import { type CaseFailure, excuses, type GapFindings } from "./findings.ts";

export interface RevisionOptions {
  /** From a case's old id to its new one. */
  readonly renamed?: ReadonlyMap<string, string>;
  /** Adds no new failure. */
  readonly prune?: boolean | undefined;
  /** The gaps of other platforms and those with `inputs`, whose ids are taken too. */
  readonly elsewhere?: readonly Gap[];
  /** Whether a gap's file must stay as it is, so that it is revised only where the run would fail. */
  isShared?(gap: Gap): boolean;
}

export interface Revision {
  /** For each gap, the globs that must change, each with those that take its place. */
  readonly narrowed: ReadonlyMap<Gap, ReadonlyMap<string, readonly string[]>>;
  /** Gaps that lose a case for how it behaved, which may be otherwise on their other platforms. */
  readonly improved: ReadonlySet<Gap>;
  /** For each gap, the globs that are dropped as they match no case. */
  readonly dead: ReadonlyMap<Gap, readonly string[]>;
  /** Cases to add, each group to the gap of its id, which is made if there is none. */
  readonly added: readonly Gap[];
  /** How many failures `prune` leaves without a gap. */
  readonly unexcused: number;
}

export const UNEXPLAINED = "Not yet explained.";

export function revisionOf(gaps: readonly Gap[], findings: GapFindings, options: RevisionOptions = {}): Revision {
  const { prune, renamed, elsewhere = [] } = options;
  const narrowing = narrow(gaps, findings, options);
  const covering = coverageOf(gaps.map((gap) => ({ ...gap, cases: casesAfter(gap, narrowing) })));
  const lacksGap = (failure: CaseFailure): boolean => !covering(failure.id).some((gap) => excuses(gap, failure));
  const open = [...findings.failures, ...findings.excused].filter(lacksGap);
  // A case that moves out of a gap for crashes was already known to fail, so `prune` keeps it excused.
  const known = new Set(findings.excused.filter(({ id }) => !renamed?.has(id)));
  const wanted = prune ? open.filter((failure) => known.has(failure)) : open;
  return { ...narrowing, added: gapsToAdd(wanted, [...gaps, ...elsewhere]), unexcused: open.length - wanted.length };
}

export const casesAfter = (gap: Gap, { narrowed }: Pick<Revision, "narrowed">): string[] =>
  gap.cases.flatMap((glob) => narrowed.get(gap)?.get(glob) ?? glob);

function narrow(
  gaps: readonly Gap[],
  { ids, passing, stale, failures, excused }: GapFindings,
  { renamed = new Map(), isShared }: RevisionOptions,
): Pick<Revision, "narrowed" | "improved" | "dead"> {
  const [narrowed, improved, dead] = [new Map<Gap, Map<string, string[]>>(), new Set<Gap>(), new Map<Gap, string[]>()];
  const wrongIn = (list: readonly CaseFailure[]): string[] =>
    list.filter(({ reason }) => reason === "mismatch").map(({ id }) => id);
  const merelyWrong = new Set(wrongIn(excused));
  const misspeltAs = lookAlikes(wrongIn(failures));
  const [matchesOf, renamedUnder] = [matchesByGlob(globsOf(gaps), ids), matchesByGlob(globsOf(gaps), renamed)];
  for (const gap of gaps) {
    // A case that no longer crashes must leave the gap that an update wrote for crashes.
    const isBroad = gap.reason === UNEXPLAINED && gap.fails !== undefined && !gap.flaky && !isShared?.(gap);
    const unmatched: string[] = [];
    for (const glob of gap.cases) {
      const matches = matchesOf(glob);
      const followed = renamedUnder(glob).map((id) => renamed.get(id) as string);
      // An exact id meant the case that has moved, whatever case has that id now.
      const meant = followed.length > 0 && literalOf(glob) !== undefined ? [] : matches;
      const kept = new Set(meant.filter((id) => !stale.has(id) && !(isBroad && merelyWrong.has(id))));
      const gained = followed.filter((id) => !kept.has(id) && (gap.flaky || !passing.has(id)));
      if (matches.length + followed.length === 0) {
        const respelt = misspeltAs(glob);
        if (respelt === undefined) unmatched.push(glob);
        else gained.push(respelt);
      }
      const holds = kept.size > 0 && kept.size === matches.length;
      if (holds && gained.length === 0) continue;
      if (kept.size < meant.length || followed.some((id) => !gap.flaky && passing.has(id))) improved.add(gap);
      const globs = [...(holds ? [glob] : Array.from(kept, globFor)), ...gained.map(globFor)];
      narrowed.set(gap, (narrowed.get(gap) ?? new Map()).set(glob, globs));
    }
    if (unmatched.length > 0) dead.set(gap, unmatched);
  }
  return { narrowed, improved, dead };
}

function gapsToAdd(failures: readonly CaseFailure[], taken: readonly Gap[]): Gap[] {
  const added = new Map<string, Gap & { cases: string[] }>();
  const freeIds = new Map<string, string>();
  for (const { id, reason, skip } of failures) {
    const fails = reason === "mismatch" || reason === "skip" || reason === "not-run" ? undefined : [reason];
    if (!freeIds.has(reason)) freeIds.set(reason, freeId(taken, fails?.[0]));
    const gapId = skip ?? (freeIds.get(reason) as string);
    const gap = added.get(gapId) ?? { id: gapId, reason: UNEXPLAINED, fails, cases: [] };
    gap.cases.push(globFor(id));
    added.set(gapId, gap);
  }
  return [...added.values()];
}

/** Picks a gap id for a new failure, avoiding gaps that a user has described or that cover another kind of failure. */
function freeId(gaps: readonly Gap[], fails: string | undefined): string {
  const stem = fails ? `unexplained-${fails}` : "unexplained";
  const isPlain = (gap: Gap): boolean =>
    gap.reason === UNEXPLAINED &&
    (gap.fails ?? []).join() === (fails ?? "") &&
    !(gap.flaky || gap.platform) &&
    gap.inputs === undefined;
  for (let n = 1; ; n++) {
    const id = n === 1 ? stem : `${stem}-${n}`;
    if (gaps.every((gap) => gap.id !== id || isPlain(gap))) return id;
  }
}
