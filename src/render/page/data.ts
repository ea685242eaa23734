import type { Case } from "../../judge/case.ts";
import type { CitedGap, Outcome, Report } from "../../report/report.ts";
import type { Rerun } from "../rerun.ts";
import type { Unrun } from "../view.ts";

// What a page carries, in two parts. The index holds no value of the suite's, so the browser's own fast parser may read
// it. The details are a line of text for each case, which is read, losslessly, only when that case is looked at.

export interface PageIndex {
  readonly title?: string | undefined;
  readonly suites: readonly SuiteIndex[];
  readonly unrun: readonly Unrun[];
}

/** The reports of one version of one suite. */
export interface SuiteIndex {
  /** The name, and more where that is not distinct. */
  readonly key: string;
  readonly digest: string;
  readonly ids: readonly string[];
  readonly columns: readonly Column[];
}

export interface Column extends Pick<Report, "subject" | "selection" | "counts" | "problems" | "digest"> {
  /** The subject's name, and more where that is not distinct. */
  readonly key: string;
  readonly gaps: readonly (CitedGap & { readonly cases: number })[];
  /** A letter of MARKS for each of the suite's ids. */
  readonly marks: string;
  readonly rerun?: Rerun | undefined;
  /** On a site, the name of the report's and the badge's files. */
  readonly stem?: string | undefined;
}

export const MARKS = {
  pass: "p",
  fail: "f",
  gap: "g",
  stale: "s",
  unclaimed: "u",
  disabled: "d",
  "not-run": "n",
  absent: "-",
} as const;

export type Mark = keyof typeof MARKS;

/** What the suite, or failing that a result, says of a case. */
export type CaseDetail = Partial<Omit<Case, "id" | "place" | "data">> & { readonly place?: string };

/** The columns that came to one outcome. A bare pass is left out. */
export type SharedOutcome = readonly [columns: readonly number[], outcome: Outcome];

export const INDEX_ID = "index";
/** The element whose lines are each a CaseDetail, a tab and a list of SharedOutcome. */
export const detailsId = (suite: number): string => `details-${suite}`;
