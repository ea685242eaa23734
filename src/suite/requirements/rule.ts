import { printJson } from "../../json/index.ts";
import type { Level } from "../../judge/level.ts";
import { allHold } from "../import/conditions.ts";
import type { Fields } from "../import/fields.ts";
import { findFiles } from "../import/find-files.ts";
import type { Loading } from "../import/reading.ts";
import { applicableClauses, compileSource } from "../import/record-source.ts";
import { type DataRecord, recordsIn } from "../import/records.ts";
import type { RulePath } from "../import/rule-path.ts";
import { dataError, nameTemplate } from "../import/template.ts";
import type { Requirement } from "../suite.ts";
import type { RequirementRule } from "./definition.ts";
import { levelIn, levelNamed } from "./keywords.ts";

/** A record with no level and no keyword asks for nothing, as a sentence of prose without one does not. */
export async function importRequirements(
  rule: RequirementRule,
  site: RulePath,
  loading: Loading,
): Promise<Requirement[]> {
  const { open, fields, steps, openSiblings, where } = await compileSource(rule, site, loading);
  const make = requirementMaker(rule, fields, site);
  await fields.filters.load(loading.options);

  const requirements: Requirement[] = [];
  for (const names of findFiles(loading.root, rule, site, loading.leftOut)) {
    const file = await open(names, steps.length > 0 || fields.readsData("file"), site.below("files"));
    for (const record of recordsIn(file, undefined, steps, site.below("each"), loading)) {
      if (record.error && allHold(applicableClauses(where, record), record)) throw record.error();
      if (record.error || record.omission !== undefined) continue;
      await openSiblings?.(record);
      if (!allHold(where, record)) continue;
      const requirement = make(record);
      if (requirement) requirements.push(requirement);
      else loading.leftOut.add("record", 'of the requirements for having no keyword and no "level"', record.place());
    }
  }
  if (requirements.length > 0) return requirements;
  throw site.error(
    "this rule yields no requirement",
    'A record needs a keyword such as MUST in its text, or a "level".',
  );
}

function requirementMaker(
  rule: RequirementRule,
  fields: Fields,
  site: RulePath,
): (record: DataRecord) => Requirement | undefined {
  const textFor = (key: "id" | "text" | "level" | "section"): ((record: DataRecord) => string) => {
    const fill = nameTemplate(rule[key] ?? "", fields, site.below(key));
    return (record) => fill(record).text.trim();
  };
  const [idOf, textOf, nameOf, sectionOf] = [textFor("id"), textFor("text"), textFor("level"), textFor("section")];
  const levelOf = (record: DataRecord): Level | undefined => {
    const name = nameOf(record);
    const level = name === "" ? levelIn(textOf(record)) : levelNamed(name);
    if (level !== undefined || name === "") return level;
    const hint = "The levels are must, should and may, and the keywords that stand for them.";
    throw dataError(record, site.below("level"), `${printJson(name)} is not a level`, hint);
  };
  return (record) => {
    const level = levelOf(record);
    if (level === undefined) return undefined;
    const [id, text] = [idOf(record), textOf(record)];
    const empty = id === "" ? "id" : text === "" ? "text" : undefined;
    if (empty) throw dataError(record, site.below(empty), `this requirement's ${empty} is empty`);
    return { id, level, text, section: sectionOf(record) || undefined, place: record.place() };
  };
}
