import { InvigilError } from "../errors.ts";
import { type Case, labelsIn, referencesOf } from "../judge/case.ts";
import type { Rules } from "../judge/judge.ts";
import type { List } from "../list.ts";
import type { Suite } from "../suite/suite.ts";
import { nearest } from "../text/nearest.ts";

/** Why a case is not asked. */
export interface SetAside {
  readonly verdict: "unclaimed" | "disabled";
  readonly note: string;
}

/** Which cases one subject is asked. */
export interface Plan {
  /** Undefined for a case to ask. */
  setAside(testCase: Case): SetAside | undefined;
  /** The error for a selection of which no case was asked. A run that judges nothing must not be green. */
  nothingAsked(cases: List<Case>): InvigilError;
}

/** A case, then those that it is compared with, without which it cannot be judged. */
export const withReferenced = ({ byId }: Suite, testCase: Case): Case[] => [
  testCase,
  ...referencesOf(testCase).flatMap((id) => byId.get(id) ?? []),
];

/** `features` are those that the subject claims. Without a list it claims them all. */
export function planFor(suite: Suite, features: readonly string[] | undefined): Plan {
  const setAside: Plan["setAside"] = (testCase) => {
    if (testCase.disabled !== undefined) return { verdict: "disabled", note: testCase.disabled };
    if (features === undefined) return undefined;
    const needed = new Set(withReferenced(suite, testCase).flatMap(({ requires }) => requires ?? []));
    const missing = [...needed].filter((feature) => !features.includes(feature));
    return missing.length > 0 ? { verdict: "unclaimed", note: `Requires ${missing.join(", ")}.` } : undefined;
  };
  const nothingAsked: Plan["nothingAsked"] = (cases) => {
    const unclaimed = cases.find(({ disabled }) => disabled === undefined);
    if (unclaimed === undefined) return new InvigilError("every selected case is disabled");
    return new InvigilError("the subject claims the features of no selected case", {
      hint: `It claims ${features?.join(", ") || "none"}. Case ${JSON.stringify(unclaimed.id)}: ${setAside(unclaimed)?.note}`,
    });
  };
  return { setAside, nothingAsked };
}

/** Tells whether a case is asked, and no gap lets the subject skip it. */
export const mustBeJudged =
  (suite: Suite, plan: Plan, covering: Rules["covering"]) =>
  (testCase: Case): boolean =>
    !plan.setAside(testCase) && covering(testCase.id).length === 0 && !suite.allowedSkips?.(testCase).length;

/** Warns of a misspelt feature in a greeting, which would silently leave its cases out of a passing run. */
export function misspeltFeatures({ cases }: Suite, features: readonly string[] | undefined): string[] {
  if (features === undefined) return [];
  const required = new Set(labelsIn(cases.toCheck(), "requires"));
  const lacking = [...required].filter((feature) => !features.includes(feature));
  // Names that differ in a digit are versions, not misspellings.
  const digitsOf = (name: string): string => name.replace(/\D/g, "");
  return features.flatMap((claimed) => {
    const sameVersion = lacking.filter((name) => digitsOf(name) === digitsOf(claimed));
    const meant = required.has(claimed) ? undefined : nearest(claimed, sameVersion);
    return meant ? `The subject claims "${claimed}", which no case requires. Did it mean "${meant}"?` : [];
  });
}
