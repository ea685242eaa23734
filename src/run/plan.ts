import { InvigilError } from "../errors.ts";
import { type Case, referencesOf } from "../judge/case.ts";
import type { Suite } from "../suite/suite.ts";
import { nearest } from "../text/nearest.ts";

export interface Plan {
  /** The selected cases that can be run, then the unselected ones that they are compared with. */
  readonly asked: readonly Case[];
  /** How many of `asked` are selected. */
  readonly judged: number;
  readonly targets: ReadonlySet<string>;
  readonly setAside: readonly (readonly [testCase: Case, verdict: "unclaimed" | "disabled", note: string])[];
}

/** What to ask a subject that claims these features. Without a list it claims them all. */
export function planFor(suite: Suite, selected: Iterable<Case>, features: readonly string[] | undefined): Plan {
  const asked: Case[] = [];
  const targets = new Set<string>();
  const setAside: Plan["setAside"][number][] = [];
  for (const testCase of selected) {
    const others = referencesOf(testCase);
    const missing = features && needs(suite, testCase, others).filter((feature) => !features.includes(feature));
    if (testCase.disabled !== undefined) setAside.push([testCase, "disabled", testCase.disabled]);
    else if (missing?.length) setAside.push([testCase, "unclaimed", `Requires ${missing.join(", ")}.`]);
    else {
      asked.push(testCase);
      for (const id of others) targets.add(id);
    }
  }
  const judged = asked.length;
  if (targets.size > 0) {
    const already = new Set(asked);
    for (const id of targets) if (!already.has(suite.byId.get(id) as Case)) asked.push(suite.byId.get(id) as Case);
  }
  return { asked, judged, targets, setAside };
}

/** A case cannot be judged without the ones that it is compared with, so it needs their features too. */
function needs(suite: Suite, testCase: Case, others: readonly string[]): string[] {
  return [...new Set([testCase, ...others.map((id) => suite.byId.get(id))].flatMap((each) => each?.requires ?? []))];
}

/** A feature that is claimed under a slightly wrong name takes its cases out of a green run. */
export function featureSlips({ cases }: Suite, features: readonly string[] | undefined): string[] {
  if (features === undefined) return [];
  const required = new Set(cases.flatMap(({ requires }) => requires ?? []));
  const lacking = [...required].filter((feature) => !features.includes(feature));
  // Names that differ in a digit are versions, not slips.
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

/** A run that judges no case would be green for nothing. */
export function refuseIfIdle({ judged, setAside }: Plan, features: readonly string[] | undefined): void {
  if (judged > 0) return;
  const unclaimed = setAside.find(([, verdict]) => verdict === "unclaimed");
  if (unclaimed === undefined) throw new InvigilError("every selected case is disabled");
  throw new InvigilError("the subject claims the features of no selected case", {
    hint: `It claims ${features?.join(", ") || "none"}. Case ${JSON.stringify(unclaimed[0].id)}: ${unclaimed[2]}`,
  });
}
