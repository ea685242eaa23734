import type { Document } from "../../documents/document.ts";
import { InvigilError, printPlace } from "../../errors.ts";
import { quote } from "../../json/index.ts";
import type { Loading } from "../import/reading.ts";
import { RulePath } from "../import/rule-path.ts";
import { LeftOut } from "../left-out.ts";
import type { LoadOptions, Requirement, Spec } from "../suite.ts";
import type { RequirementsDefinition } from "./definition.ts";
import { levelIn } from "./keywords.ts";
import { readProse } from "./prose.ts";
import { importRequirements } from "./rule.ts";

export interface Read {
  readonly requirements: readonly Requirement[];
  readonly specs: readonly Spec[];
  readonly warnings: readonly string[];
}

/** Reads the entries of a suite's `requirements`, in order. */
export async function readRequirements(
  entries: NonNullable<RequirementsDefinition["requirements"]>,
  { root, at }: Pick<Document, "at"> & { readonly root: string },
  options: LoadOptions,
): Promise<Read> {
  const warnings = new Set<string>();
  // No verdict rests on these files, so neither their reader's code nor what it leaves out is in a report.
  const loading: Loading = { root, options, code: [], leftOut: new LeftOut(root), warn: (text) => warnings.add(text) };
  const byId = new Map<string, Requirement>();
  const add = (requirement: Requirement): void => {
    const { id, place } = requirement;
    const earlier = byId.get(id)?.place;
    const hint = earlier && `That is at ${printPlace(earlier)}.`;
    if (byId.has(id))
      throw new InvigilError(`the requirement ${quote(id)} has the id of an earlier one`, { place, hint });
    byId.set(id, requirement);
  };
  const specs: Spec[] = [];
  const taken = new Map<string, number>();
  for (const [index, entry] of entries.entries()) {
    const site = new RulePath((path) => at(["requirements", index, ...path]));
    if ("files" in entry) {
      (await importRequirements(entry, site, loading)).forEach(add);
    } else if ("prose" in entry) {
      const proseSite = new RulePath(() => site.below("prose").place);
      for (const { requirements, spec } of await readProse(entry, proseSite, loading, taken)) {
        if (specs.some(({ path }) => path === spec.path)) throw proseSite.error(`${quote(spec.path)} is read twice`);
        specs.push(spec);
        requirements.forEach(add);
      }
    } else {
      add({ ...entry, level: entry.level ?? levelIn(entry.text) ?? "must", place: site.place });
    }
  }
  return { requirements: [...byId.values()], specs, warnings: [...warnings, ...loading.leftOut.messages()] };
}
