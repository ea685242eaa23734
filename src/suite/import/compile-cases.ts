import { type CaseMaker, caseMaker } from "./case-maker.ts";
import { type Clause, clausesOf } from "./conditions.ts";
import type { Fields } from "./fields.ts";
import { compileOracles, type Oracles } from "./oracles.ts";
import type { ImportRule } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";

/** One of the cases that a rule makes of a record. */
export interface CompiledCase {
  readonly site: RulePath;
  /** Its own conditions, beyond the rule's. */
  readonly where: readonly Clause[];
  readonly oracles: Oracles;
  readonly make: CaseMaker;
}

/** Compiles each item of a rule's `cases`, or else the rule itself. `innermost` is the last wildcard of `each`. */
export function compileCases(
  rule: ImportRule,
  innermost: string | undefined,
  fields: Fields,
  parent: RulePath,
): CompiledCase[] {
  // Shared, since one of its oracles may be for the records of only one case.
  const inherited = compileOracles(rule.expect, fields, parent.below("expect"));
  return (rule.cases ?? [undefined]).map((own, at) => {
    const site = own ? parent.below("cases", at).inheriting(parent, own) : parent;
    const where = clausesOf(own?.where, fields, site.below("where"));
    const oracles = own?.expect === undefined ? inherited : compileOracles(own.expect, fields, site.below("expect"));
    const { input, inputBase64 } = own?.input === undefined && own?.inputBase64 === undefined ? rule : own;
    const compare = rule.compare && own?.compare ? { ...rule.compare, ...own.compare } : (own?.compare ?? rule.compare);
    const make = caseMaker({ ...rule, ...own, input, inputBase64, compare }, innermost, oracles, fields, site);
    return { site, where, oracles, make };
  });
}
