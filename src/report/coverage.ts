// Which cases test each requirement, and how each subject stands on them.
import type { Case } from "../judge/case.ts";
import { LEVELS, type Level } from "../judge/level.ts";
import type { Verdict } from "../judge/result.ts";
import type { Requirement } from "../suite/suite.ts";
import type { Report } from "./report.ts";

export type Status = "covered" | "uncovered" | "only-disabled" | "not-tested";

/** `not-run` is for a case that is in none of a subject's reports. */
export type CaseEntry = Verdict | "not-run";

/** A pass comes last, so that it is shown only where every case ran and passed. */
const WORST_FIRST: readonly CaseEntry[] = [
  "fail",
  "gap",
  "advisory",
  "stale",
  "not-run",
  "unclaimed",
  "disabled",
  "pass",
];

export interface CoveredRequirement extends Requirement {
  readonly status: Status;
  /** The ids of the cases that cite it, in the suite's order. */
  readonly cases: readonly string[];
  /** For each subject, its worst case. Empty if no case cites it. */
  readonly worst: readonly { readonly entry: CaseEntry; readonly case: string }[];
}

export type Citing = Pick<Case, "id" | "covers" | "disabled">;

/** Each subject is given by its reports, such as its shards. They must all be of the suite that has these cases. */
export function coverRequirements(
  requirements: readonly Requirement[],
  cases: Iterable<Citing>,
  subjects: readonly (readonly Report[])[],
): CoveredRequirement[] {
  const citing = new Map(requirements.map(({ id }) => [id, [] as string[]]));
  const [wanted, covered] = [new Set<string>(), new Set<string>()];
  for (const { id, covers = [], disabled } of cases) {
    for (const cited of covers) {
      citing.get(cited)?.push(id);
      wanted.add(id);
      if (disabled === undefined) covered.add(cited);
    }
  }
  const verdicts = subjects.map((reports) => verdictsIn(reports, wanted));
  return requirements.map((requirement) => {
    const ids = citing.get(requirement.id) ?? [];
    const lacking = requirement.notTested !== undefined ? "not-tested" : ids.length > 0 ? "only-disabled" : "uncovered";
    const worst = verdicts.flatMap((byId) => {
      const entries = ids.map((id) => ({ entry: byId.get(id) ?? ("not-run" as const), case: id }));
      return ids.length === 0 ? [] : entries.reduce((a, b) => (isWorse(b.entry, a.entry) ? b : a));
    });
    return { ...requirement, status: covered.has(requirement.id) ? "covered" : lacking, cases: ids, worst };
  });
}

const isWorse = (entry: CaseEntry, than: CaseEntry): boolean => WORST_FIRST.indexOf(entry) < WORST_FIRST.indexOf(than);

function verdictsIn(reports: readonly Report[], wanted: ReadonlySet<string>): Map<string, Verdict> {
  const verdicts = new Map<string, Verdict>();
  for (const { results } of reports) {
    for (const { id, verdict } of results) {
      const earlier = verdicts.get(id);
      if (wanted.has(id) && (earlier === undefined || isWorse(verdict, earlier))) verdicts.set(id, verdict);
    }
  }
  return verdicts;
}

/** Whether a requirement has neither a case that runs nor a reason for having none. */
export const lacksCase = ({ status }: Pick<CoveredRequirement, "status">): boolean =>
  status === "uncovered" || status === "only-disabled";

export interface LevelTally {
  readonly level: Level;
  readonly covered: number;
  /** Those that are `uncovered` or `only-disabled`. */
  readonly lacking: number;
  readonly onlyDisabled: number;
  readonly notTested: number;
}

/** For each level that some requirement has. */
export function talliesByLevel(requirements: readonly Pick<CoveredRequirement, "level" | "status">[]): LevelTally[] {
  return LEVELS.flatMap((level) => {
    const own = requirements.filter((each) => each.level === level);
    const count = (status: Status): number => own.filter((each) => each.status === status).length;
    const [covered, onlyDisabled, notTested] = [count("covered"), count("only-disabled"), count("not-tested")];
    return own.length === 0
      ? []
      : { level, covered, lacking: count("uncovered") + onlyDisabled, onlyDisabled, notTested };
  });
}

/** Those that are meant to have no case do not count. */
export const percentOf = ({ covered, lacking }: LevelTally): number =>
  lacking === 0 ? 100 : (100 * covered) / (covered + lacking);

/** Rounded down, so that a share is never shown as one that it did not reach. */
export const printPercent = (tally: LevelTally): string => `${Math.floor(percentOf(tally) * 10) / 10}%`;
