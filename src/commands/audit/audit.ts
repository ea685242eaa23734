import { casesToExamine } from "../../explore/inputs.ts";
import { type Case, oraclesOf } from "../../judge/case.ts";
import { hasVariables } from "../../judge/case-variables.ts";
import type { SelectOptions } from "../../select/select.ts";
import type { Suite } from "../../suite/suite.ts";
import { scoreBaselines, type TrivialSubject } from "./baselines.ts";
import { type Conflict, findConflicts, findDuplicates } from "./conflicts.ts";
import { type LaxOracle, laxOraclesIn } from "./lax-oracles.ts";
import { findLeaks, type Leak } from "./leaks.ts";

export interface Audit {
  readonly suite: string;
  readonly total: number;
  /** The suite has no contradiction, and no baseline passes all of it. */
  readonly isSound: boolean;
  /** How many cases have a `custom` oracle. A constant answer that passes them may be missed. */
  readonly custom: number;
  /** How many have `http`, `folder` or a `$save`. No conflict or lax `expect` is sought among them. */
  readonly variable: number;
  readonly baselines: readonly TrivialSubject[];
  readonly contradictions: readonly Conflict[];
  /** Conflicts that some subject might still avoid. */
  readonly possible: readonly Conflict[];
  readonly duplicates: readonly (readonly Case[])[];
  readonly lax: readonly LaxOracle[];
  readonly leaks: readonly Leak[];
}

/** Checks a suite for weak, duplicate and contradictory cases, without starting a subject. */
export function audit(suite: Suite, options: SelectOptions): Audit {
  const cases = casesToExamine(suite, options);
  // What a case with variables is asked, and what it must answer, is known only in a run.
  const fixed = cases.filter((testCase) => !hasVariables(testCase));
  const conflicts = findConflicts(suite, fixed);
  const contradictions = conflicts.filter(({ unless }) => !unless);
  const baselines = scoreBaselines(suite, cases);
  return {
    suite: suite.name,
    total: cases.length,
    isSound: contradictions.length === 0 && baselines.every(({ passed }) => passed.length < cases.length),
    custom: cases.filter((testCase) => oraclesOf(testCase).some(({ custom }) => custom !== undefined)).length,
    variable: cases.length - fixed.length,
    baselines,
    contradictions,
    possible: conflicts.filter(({ unless }) => unless),
    duplicates: findDuplicates(cases),
    lax: laxOraclesIn(suite, fixed),
    leaks: findLeaks(cases),
  };
}
