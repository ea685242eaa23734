import type { Case } from "../../judge/case.ts";
import type { Outcome } from "../../judge/result.ts";
import type { CoveredRequirement } from "../../report/coverage.ts";
import type { CitedGap, Counts, Report } from "../../report/report.ts";
import type { MarkedSpec } from "../../suite/suite.ts";
import type { Rerun } from "../rerun.ts";
import type { Standing } from "../standing.ts";
import type { Unrun } from "../view.ts";

// The data embedded in a page, in two parts. The index holds no suite values, so the browser's fast JSON.parse can read
// it. The details are a line of text for each case, parsed losslessly only when that case is shown.

export interface PageIndex {
  readonly title?: string | undefined;
  readonly suites: readonly SuiteIndex[];
  readonly unrun: readonly Unrun[];
  /** For the suites that have requirements. */
  readonly coverages?: readonly CoverageIndex[] | undefined;
  /** The view that the page opens with, if that is not the cases. */
  readonly view?: "requirements" | undefined;
}

export interface CoverageIndex {
  /** That of its SuiteIndex, whose columns each requirement's `worst` follows. */
  readonly key: string;
  readonly requirements: readonly PageRequirement[];
  readonly specs: readonly MarkedSpec[];
}

/** Its text is empty on a page that was made without the suite. */
export type PageRequirement = Omit<CoveredRequirement, "place"> & { readonly place?: string | undefined };

/** The reports of one version of one suite. */
export interface SuiteIndex {
  /** The suite's name, with a suffix if that is not unique. */
  readonly key: string;
  readonly name: string;
  readonly digest: string;
  readonly ids: readonly string[];
  readonly columns: readonly Column[];
}

export interface Column extends Pick<Report, "subject" | "selection" | "strict" | "counts" | "problems" | "digest"> {
  /** The subject's name, with a suffix if that is not unique. */
  readonly key: string;
  readonly standing: Standing;
  /** The counts of its score, if they are of the `must` cases alone. */
  readonly musts?: Counts | undefined;
  /** The standing in words. */
  readonly conclusion: string;
  readonly warnings: readonly string[];
  readonly gaps: readonly (CitedGap & { readonly cases: number })[];
  /** Only if many cases fail. `rest` tells of those that are not listed. */
  readonly causes?:
    | {
        readonly total: number;
        readonly largest: readonly { readonly title: string; readonly count: number; readonly exampleId: string }[];
        readonly rest?: string | undefined;
      }
    | undefined;
  /** A letter of MARKS for each of the suite's ids. */
  readonly marks: string;
  /** The positions of the cases that it skipped, and so did not try. */
  readonly skipped?: readonly number[] | undefined;
  readonly rerun?: Rerun | undefined;
  /** On a site, the name of the report's and the badge's files. */
  readonly stem?: string | undefined;
}

export const MARKS = {
  pass: "p",
  fail: "f",
  advisory: "a",
  gap: "g",
  stale: "s",
  unclaimed: "u",
  disabled: "d",
  "not-run": "n",
  absent: "-",
} as const;

export type Mark = keyof typeof MARKS;

/** A case's details, from the suite or else from a result. */
export type CaseDetail = Partial<Omit<Case, "id" | "place" | "data">> & { readonly place?: string };

/** The columns that have the same outcome. A pass with no stored answer is left out. */
export type SharedOutcome = readonly [columns: readonly number[], outcome: Outcome];

export const INDEX_ID = "index";
/** The element whose lines are each a CaseDetail, a tab and a list of SharedOutcome. */
export const detailsId = (suite: number): string => `details-${suite}`;
