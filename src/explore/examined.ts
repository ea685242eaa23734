import { InvigilError } from "../errors.ts";
import type { Case } from "../judge/case.ts";
import { type SelectOptions, selectInMemory } from "../select/select.ts";
import type { Suite } from "../suite/suite.ts";

/** The selected cases that are not disabled. Throws if the suite sends references in place of inputs. */
export function casesToExamine(suite: Suite, options: SelectOptions): Case[] {
  const { name, byReference: hint } = suite;
  if (hint !== undefined)
    throw new InvigilError(`the inputs of the suite ${JSON.stringify(name)} cannot be examined or varied`, { hint });
  const cases = selectInMemory(suite, options).filter(({ disabled }) => disabled === undefined);
  if (cases.length === 0) throw new InvigilError("every selected case is disabled");
  return cases;
}
