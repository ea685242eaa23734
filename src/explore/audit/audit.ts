import { type Case, oraclesOf } from "../../judge/case.ts";
import type { SelectOptions } from "../../run/select.ts";
import type { Suite } from "../../suite/suite.ts";
import { casesToExamine } from "../examined.ts";
import { type Baseline, baselinesOf } from "./baselines.ts";
import { type Conflict, conflictsIn, duplicatesIn } from "./conflicts.ts";
import { type LaxOracle, laxOraclesIn } from "./lax-oracles.ts";
import { type Leak, leaksIn } from "./leaks.ts";

export interface Audit {
  readonly suite: string;
  readonly total: number;
  /** Nothing keeps every subject from passing, and none that knows nothing does. */
  readonly isSound: boolean;
  /** Cases whose oracle only the suite's judge can read, so that a constant which passes them may be missed. */
  readonly opaque: number;
  readonly baselines: readonly Baseline[];
  readonly contradictions: readonly Conflict[];
  /** Conflicts that a subject may have a way out of. */
  readonly doubts: readonly Conflict[];
  readonly duplicates: readonly (readonly Case[])[];
  readonly lax: readonly LaxOracle[];
  readonly leaks: readonly Leak[];
}

/** How much a green run of a suite is worth. No process is started. */
export function audit(suite: Suite, options: SelectOptions): Audit {
  const cases = casesToExamine(suite, options);
  const conflicts = conflictsIn(suite, cases);
  const contradictions = conflicts.filter(({ unless }) => !unless);
  const baselines = baselinesOf(suite, cases);
  return {
    suite: suite.name,
    total: cases.length,
    isSound: contradictions.length === 0 && baselines.every(({ passed }) => passed.length < cases.length),
    opaque: cases.filter((testCase) => oraclesOf(testCase).some(({ custom }) => custom !== undefined)).length,
    baselines,
    contradictions,
    doubts: conflicts.filter(({ unless }) => unless),
    duplicates: duplicatesIn(cases),
    lax: laxOraclesIn(suite, cases),
    leaks: leaksIn(cases),
  };
}
