import { InvigilError, printPlace } from "../../errors.ts";
import { type Json, quote } from "../../json/index.ts";
import { type Case, caseError } from "../../judge/case.ts";
import type { Draft } from "../assemble.ts";
import type { LoadOptions, Requirement, Suite } from "../suite.ts";
import { checkedRequirements } from "./format.ts";
import { strongest } from "./keywords.ts";
import { finderOf } from "./quotes.ts";
import { readRequirements } from "./read.ts";

export type Cited = Pick<Suite, "requirements" | "specs" | "warnings">;

/** Reads a draft's requirements, and from then on gives each of its cases ids for its citations, and their level. */
export async function citeRequirements(draft: Draft, options: LoadOptions): Promise<Cited> {
  const { cases, at } = draft;
  const { requirements: entries, notTested = [] } = checkedRequirements({ value: draft.requirements as Json, at });
  if (entries === undefined) throw new InvigilError('"notTested" needs "requirements"', { place: at(["notTested"]) });
  const read = await readRequirements(entries, draft, options);
  const find = finderOf(read.requirements);
  cases.useCitations((testCase) => {
    const cited = (testCase.covers ?? []).map((citation, n) =>
      find(citation, (cause, hint) => {
        throw caseError(testCase, `cites ${quote(citation)}, which ${cause}`, hint, ["covers", n]);
      }),
    );
    testCase.covers = [...new Set(cited.map(({ id }) => id))];
    const level = testCase.level ?? strongest(cited.map((each) => each.level));
    if (level) testCase.level = level;
  });
  // Reading a spooled case is what checks its citations.
  const testedBy = new Map<string, Case["id"]>();
  for (const { id, covers = [], disabled } of cases.toCheck())
    if (disabled === undefined) for (const cited of covers) testedBy.set(cited, testedBy.get(cited) ?? id);

  const warnings = [...read.warnings];
  const reasons = new Map<Requirement, string>();
  for (const [index, { requirement: citation, reason }] of notTested.entries()) {
    const place = at(["notTested", index, "requirement"]);
    const refuse = (cause: string, hint?: string): never => {
      throw new InvigilError(`"notTested" cites ${quote(citation)}, which ${cause}`, { place, hint });
    };
    const requirement = find(citation, refuse);
    if (reasons.has(requirement)) refuse("has a reason already");
    const tester = testedBy.get(requirement.id);
    if (tester === undefined) reasons.set(requirement, reason);
    else
      warnings.push(
        `${printPlace(place)}  the case ${quote(tester)} tests this requirement. Remove it from "notTested".`,
      );
  }
  const requirements = read.requirements.map((each) =>
    reasons.has(each) ? { ...each, notTested: reasons.get(each) } : each,
  );
  return { requirements, specs: read.specs, warnings };
}
