import { coverageOf, type Gap, lookAlikes, matchesOf } from "../../judge/gaps.ts";
import type { Reason } from "../../judge/judge.ts";
import { globFor } from "../../text/glob.ts";

/** The results of a run that matter to a gaps file. */
export interface GapFindings {
  /** Every case of the suite, selected or not. */
  readonly ids: ReadonlyMap<string, unknown>;
  readonly stale: ReadonlySet<string>;
  /** Cases under a gap whose only failure is a wrong answer. */
  readonly merelyWrong: ReadonlySet<string>;
  /** `skip` is the id that a skipping subject cited. */
  readonly failures: readonly {
    readonly id: string;
    readonly reason: Exclude<Reason, "not-run">;
    readonly skip?: string | undefined;
  }[];
}

export interface Revision {
  /** For each gap, the globs that must go, each with the exact ids that take its place. */
  readonly narrowed: ReadonlyMap<Gap, ReadonlyMap<string, readonly string[]>>;
  /** Cases to add, each group to the gap of its id, which is made if there is none. */
  readonly added: readonly Gap[];
}

const UNEXPLAINED = "Not yet explained.";

export function revisionOf(gaps: readonly Gap[], { ids, stale, merelyWrong, failures }: GapFindings): Revision {
  const narrowed = new Map<Gap, Map<string, string[]>>();
  // A case that no longer crashes must leave the gap that an update wrote for crashes.
  const isBroad = (gap: Gap): boolean => gap.reason === UNEXPLAINED && gap.fails !== undefined;
  const covering = coverageOf(gaps);
  const moved = [...merelyWrong].filter((id) => covering(id).every(isBroad));
  const misspeltAs = lookAlikes(failures.filter(({ reason }) => reason === "mismatch").map(({ id }) => id));
  const respelt = new Set<string>();
  for (const gap of gaps) {
    for (const glob of gap.cases) {
      const matches = matchesOf(glob, ids);
      const meant = matches.length === 0 ? misspeltAs(glob) : undefined;
      if (meant !== undefined) respelt.add(meant);
      const kept =
        meant === undefined
          ? matches.filter((id) => !stale.has(id) && !(isBroad(gap) && merelyWrong.has(id)))
          : [meant];
      if (kept.length > 0 && kept.length === matches.length) continue;
      narrowed.set(gap, (narrowed.get(gap) ?? new Map()).set(glob, kept.map(globFor)));
    }
  }

  const added = new Map<string, Gap & { cases: string[] }>();
  const wrong: GapFindings["failures"] = moved.map((id) => ({ id, reason: "mismatch" }));
  for (const { id, reason, skip } of [...failures, ...wrong]) {
    if (respelt.has(id)) continue;
    const fails = reason === "mismatch" || reason === "skip" ? undefined : [reason];
    const gapId = skip ?? freeId(gaps, fails ? `unexplained-${reason}` : "unexplained", fails?.[0]);
    const gap = added.get(gapId) ?? { id: gapId, reason: UNEXPLAINED, fails, cases: [] };
    gap.cases.push(globFor(id));
    added.set(gapId, gap);
  }
  return { narrowed, added: [...added.values()] };
}

/** Picks a gap id for a new failure, avoiding gaps that have a user's reason or cover another kind of failure. */
function freeId(gaps: readonly Gap[], stem: string, fails: string | undefined): string {
  for (let n = 1; ; n++) {
    const id = n === 1 ? stem : `${stem}-${n}`;
    const taken = gaps.find((gap) => gap.id === id);
    if (!taken || (taken.reason === UNEXPLAINED && (taken.fails ?? []).join() === (fails ?? ""))) return id;
  }
}
