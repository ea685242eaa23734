import type { Document } from "../../documents/document.ts";
import { InvigilError, printPlace } from "../../errors.ts";
import { quote } from "../../json/index.ts";
import type { Loading } from "../import/reading.ts";
import { RulePath } from "../import/rule-path.ts";
import { LeftOut } from "../left-out.ts";
import type { LoadOptions, MarkedSpec, Requirement } from "../suite.ts";
import type { RequirementsDefinition } from "./definition.ts";
import { findRequirements, type ProseFile } from "./find.ts";
import { levelIn } from "./keywords.ts";
import { readProse } from "./prose.ts";
import { importRequirements } from "./rule.ts";

export interface Read {
  readonly requirements: readonly Requirement[];
  readonly specs: readonly MarkedSpec[];
  readonly warnings: readonly string[];
}

const WHAT_COUNTS =
  "A requirement is a sentence with a keyword in capitals, such as MUST, SHOULD or MAY, outside code.";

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
  const siteOf = (index: number): RulePath => new RulePath((path) => at(["requirements", index, ...path]));
  const proseSiteOf = (index: number): RulePath => new RulePath(() => siteOf(index).below("prose").place);
  const files: ProseFile[][] = [];
  for (const [index, entry] of entries.entries())
    files.push("prose" in entry ? await readProse(entry, proseSiteOf(index), loading) : []);
  const prose = findRequirements(files.flat());
  const specs: MarkedSpec[] = [];
  for (const [index, entry] of entries.entries()) {
    const site = siteOf(index);
    if ("files" in entry) {
      (await importRequirements(entry, site, loading)).forEach(add);
    } else if ("prose" in entry) {
      const found = prose.splice(0, files[index]?.length).filter(({ requirements }) => requirements.length > 0);
      const proseSite = proseSiteOf(index);
      if (found.length === 0) throw proseSite.error(`there is no requirement in ${quote(entry.prose)}`, WHAT_COUNTS);
      for (const { requirements, spec } of found) {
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
