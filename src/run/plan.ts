import { InvigilError } from "../errors.ts";
import { type Case, referencesOf } from "../judge/case.ts";
import type { Suite } from "../suite/suite.ts";
import { nearest } from "../text/nearest.ts";

/** Why a case is not asked. */
export interface SetAside {
  readonly verdict: "unclaimed" | "disabled";
  readonly note: string;
}

/** Undefined for a case to ask of a subject that claims these features. Without a list it claims them all. */
export function setAsideFor(
  suite: Suite,
  testCase: Case,
  features: readonly string[] | undefined,
): SetAside | undefined {
  if (testCase.disabled !== undefined) return { verdict: "disabled", note: testCase.disabled };
  if (features === undefined) return undefined;
  // A case cannot be judged without the ones that it is compared with, so it needs their features too.
  const needed = [testCase, ...referencesOf(testCase).map((id) => suite.byId.get(id))].flatMap(
    (each) => each?.requires ?? [],
  );
  const missing = [...new Set(needed)].filter((feature) => !features.includes(feature));
  return missing.length > 0 ? { verdict: "unclaimed", note: `Requires ${missing.join(", ")}.` } : undefined;
}

/** Warns of a misspelt feature in a greeting, which would silently leave its cases out of a passing run. */
export function misspeltFeatures({ cases }: Suite, features: readonly string[] | undefined): string[] {
  if (features === undefined) return [];
  const required = new Set(cases.flatMap(({ requires }) => requires ?? []));
  const lacking = [...required].filter((feature) => !features.includes(feature));
  // Names that differ in a digit are versions, not misspellings.
  const digitsOf = (name: string): string => name.replace(/\D/g, "");
  return features.flatMap((claimed) => {
    const meant = required.has(claimed)
      ? undefined
      : nearest(
          claimed,
          lacking.filter((name) => digitsOf(name) === digitsOf(claimed)),
        );
    return meant ? `The subject claims "${claimed}", which no case requires. Did it mean "${meant}"?` : [];
  });
}

/** The error for a selection of which no case was asked. A run that judges nothing must not be green. */
export function nothingAsked(
  suite: Suite,
  cases: Iterable<Case>,
  features: readonly string[] | undefined,
): InvigilError {
  const unclaimed = [...cases].find(({ disabled }) => disabled === undefined);
  if (unclaimed === undefined) return new InvigilError("every selected case is disabled");
  return new InvigilError("the subject claims the features of no selected case", {
    hint: `It claims ${features?.join(", ") || "none"}. Case ${JSON.stringify(unclaimed.id)}: ${setAsideFor(suite, unclaimed, features)?.note}`,
  });
}
