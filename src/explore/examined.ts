import { InvigilError } from "../errors.ts";
import type { Case } from "../judge/case.ts";
import { type SelectOptions, select } from "../run/select.ts";
import type { Suite } from "../suite/suite.ts";

/** The selected cases that can be run, of a suite whose inputs are there to be looked at. */
export function casesToExamine(suite: Suite, options: SelectOptions): Case[] {
  if (suite.byReference !== undefined) {
    throw new InvigilError(`the inputs of the suite ${JSON.stringify(suite.name)} cannot be examined or varied`, {
      hint: suite.byReference,
    });
  }
  const cases = [...select(suite, options).cases.keys()].filter(({ disabled }) => disabled === undefined);
  if (cases.length === 0) throw new InvigilError("every selected case is disabled");
  return cases;
}
