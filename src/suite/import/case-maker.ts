import { checked } from "../../documents/check.ts";
import { isInvigilError, type Place } from "../../errors.ts";
import type { Json, Path } from "../../json/index.ts";
import type { Turn } from "../../judge/case.ts";
import { hasVariables } from "../../judge/case-variables.ts";
import type { Script } from "../../judge/script.ts";
import { caseFormat } from "../case-format.ts";
import type { DraftCase } from "../case-list.ts";
import { isPlainCase } from "../format.ts";
import { readPaddedNumbers } from "../padded-numbers.ts";
import type { Choices } from "./choices.ts";
import { allHold, type Clause, clausesOf } from "./conditions.ts";
import { type Field, type Fields, isBound } from "./fields.ts";
import type { NamedCase } from "./ids.ts";
import { compileLevels, labelsTemplate } from "./labels.ts";
import { compileOracles } from "./oracles.ts";
import { scriptTemplate } from "./patterns.ts";
import type { DataRecord } from "./records.ts";
import type { CaseRule, ImportRule } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";
import { jsonTemplate, nameTemplate, type Template } from "./template.ts";
import { compileTurns, requestTemplate, type TurnOracles, type Turns, withoutAbsent } from "./turns.ts";

/** A case that has no place yet. */
export interface MadeCase extends NamedCase {
  readonly isPlain: boolean;
  /** Where a part of it is written, unless that is the record. Cases with the same oracle share this function. */
  readonly placeInRule: (part: Path) => Place | undefined;
}

/** Gives undefined for a record that has no oracle, or that lacks an optional step which its case needs. */
type CaseMaker = (record: DataRecord) => MadeCase | undefined;

const OF_TURN: ReadonlySet<unknown> = new Set(["input", "inputBase64", "now", "expect", "tolerate"]);
const ASKED: ReadonlySet<unknown> = new Set(["input", "inputBase64", "http", "expect"]);

/** The keys of which a record, or one of its turns, takes one item. */
interface Chosen extends TurnOracles {
  readonly level: Choices<Json>;
  readonly turns: Turns | undefined;
}

/** One of the cases that a rule makes of a record. */
export interface CompiledCase {
  readonly site: RulePath;
  /** Its own conditions, beyond the rule's. */
  readonly where: readonly Clause[];
  readonly choices: readonly Choices<unknown>[];
  readonly make: CaseMaker;
}

/** Compiles each item of a rule's `cases`, or else the rule itself. `innermost` is the last wildcard of `each`. */
export function compileCases(
  rule: ImportRule,
  innermost: string | undefined,
  fields: Fields,
  parent: RulePath,
): CompiledCase[] {
  const compileChosen = ({ expect, tolerate, level, turns }: CaseRule, site: RulePath, others?: Chosen): Chosen => ({
    expect: (!expect && others?.expect) || compileOracles(expect, fields, site.below("expect")),
    tolerate: (!tolerate && others?.tolerate) || compileOracles(tolerate, fields, site.below("tolerate")),
    level: (!level && others?.level) || compileLevels(level, fields, site.below("level")),
    turns: turns ? compileTurns(turns, fields, site.below("turns")) : others?.turns,
  });
  // Shared, since one of their items may be for the records of only one case.
  const inherited = compileChosen(rule, parent);
  return (rule.cases ?? [undefined]).map((own, at) => {
    const site = own ? parent.below("cases", at).inheriting(parent, own) : parent;
    const where = clausesOf(own?.where, fields, site.below("where"));
    const chosen = compileChosen(own ?? {}, site, inherited);
    const { input, inputBase64 } = own?.input === undefined && own?.inputBase64 === undefined ? rule : own;
    const compare = rule.compare && own?.compare ? { ...rule.compare, ...own.compare } : (own?.compare ?? rule.compare);
    const make = caseMaker({ ...rule, ...own, input, inputBase64, compare }, innermost, chosen, fields, site);
    const { turns, ...others } = chosen;
    return { site, where, choices: [...Object.values(others), ...(turns ? [turns.expect, turns.tolerate] : [])], make };
  });
}

function caseMaker(
  rule: CaseRule,
  innermost: string | undefined,
  { expect: oracles, tolerate, level, turns }: Chosen,
  fields: Fields,
  site: RulePath,
): CaseMaker {
  // The other cases of the rule have fields of their own.
  const earlier = fields.all.length;
  const id = nameTemplate(rule.id ?? `\${file.slug}`, fields, site.below("id"));
  // An id that names only the file or the group always gets a suffix, or adding a second record would change it.
  const isIdShared =
    innermost !== undefined &&
    !fields.all.slice(earlier).some(({ wildcard, site: at }) => at.path[0] === "id" && wildcard === innermost);
  const description = nameTemplate(rule.description ?? "", fields, site.below("description"));
  const request = requestTemplate(rule, fields, site);
  const [kind, folderOf, timeout] = (["kind", "folder", "timeout"] as const).map((key) =>
    jsonTemplate(rule[key], fields, site.below(key)),
  );
  const script = scriptTemplate(rule.http as Json | undefined, fields, site.below("http"));
  const [covers, tags, requires] = (["covers", "tags", "requires"] as const).map((key) =>
    labelsTemplate(rule[key], fields, site.below(key)),
  );
  const disabled = reasonTemplate(rule.disabled, fields, site.below("disabled"));
  const opensWithStep = turns !== undefined && rule.input === undefined && rule.inputBase64 === undefined;
  if (opensWithStep) checkNoOpening(rule, site);
  if (!turns?.isBound) checkInput(rule, fields.all.slice(earlier), site);

  const placers = new Map<RulePath, MadeCase["placeInRule"]>();
  // Patterns and names are the rule's own text, unless all of `http` is bound.
  const placerFor = (oracleSite: RulePath): MadeCase["placeInRule"] => {
    if (!placers.has(oracleSite)) {
      placers.set(oracleSite, (part) => {
        // A citation is often the data's, and an item of the rule may give several.
        if (part[0] === "covers") return undefined;
        if (part[0] === "http" && typeof rule.http === "string") return undefined;
        // All turns are made by one part of the rule.
        if (part[0] === "turns") return site.below("turns", ...part.slice(2)).place;
        if (opensWithStep && OF_TURN.has(part[0])) return site.below("turns", ...part).place;
        return (part[0] === "expect" ? oracleSite.below(...part.slice(1)) : site.below(...part)).place;
      });
    }
    return placers.get(oracleSite) as MadeCase["placeInRule"];
  };

  const make: CaseMaker = (record) => {
    const expect = oracles.of(record);
    const reason = disabled(record);
    if (expect === undefined && rule.expect !== undefined && reason === undefined) return undefined;
    const escaping = (): DataRecord => ({ ...record, escapesBraces: true });
    let steps = turns?.of(record, reason === undefined);
    if (steps?.length === 0 && expect === undefined && (reason === undefined || opensWithStep)) return undefined;
    const name = id(record);
    const http = rule.http === undefined ? undefined : (script(escaping()) as Script | undefined);
    const folder = folderOf?.(record) as boolean | undefined;
    const isSearched = hasVariables({ http, folder, expect, turns: steps });
    const filling = isSearched ? escaping() : record;
    if (isSearched) steps = turns?.of(filling, false);
    const opening = (opensWithStep ? steps?.shift() : request(filling)) as Turn;
    const value = withoutAbsent({
      id: name.text || "unnamed",
      kind: kind?.(record),
      description: description(record).text || undefined,
      // Spelt out, since a spread here slows a large import.
      input: opening.input,
      inputBase64: opening.inputBase64,
      now: opening.now,
      expect: opening.expect ?? (isSearched ? oracles.of(filling) : expect),
      tolerate: opening.tolerate ?? tolerate.of(filling),
      turns: steps?.length ? steps : undefined,
      http,
      folder,
      timeout: timeout?.(record),
      level: level.of(record),
      covers: covers?.(record),
      tags: tags?.(record),
      requires: requires?.(record),
      compare: rule.compare,
      disabled: reason,
    });
    // The rule's options were checked with the rule.
    const isPlain = isPlainCase(value as Json, true) && expect !== undefined && !rule.compare?.normalize;
    const testCase = (isPlain ? value : checked({ value: value as Json, at: record.place }, caseFormat)) as DraftCase;
    if (!isPlain) readPaddedNumbers(value as Json);
    testCase.id = name.text;
    const needsSuffix = isIdShared || name.isIncomplete;
    return { testCase, needsSuffix, idSuffix: rule.idSuffix, isPlain, placeInRule: placerFor(oracles.siteOf(record)) };
  };

  const asked = fields.all.filter(
    ({ site: { path } }, at) => (at >= earlier ? ASKED.has(path[0]) : path[0] === "expect") && !path.includes("where"),
  );
  return (record) => {
    if (!record.lacks) return make(record);
    // A case of nothing but defaults would test nothing that the data says.
    if (!asked.some((field) => isBound(field, record))) return undefined;
    try {
      return make(record);
    } catch (error) {
      if (isInvigilError(error)) return undefined;
      throw error;
    }
  };
}

function reasonTemplate(written: CaseRule["disabled"], fields: Fields, site: RulePath): Template<Json> {
  if (typeof written !== "object") return jsonTemplate(written, fields, site);
  const clauses = clausesOf(written.where, fields, site.below("where"));
  const reason = jsonTemplate(written.reason, fields, site.below("reason"));
  return (record) => (allHold(clauses, record) ? reason(record) : undefined);
}

function checkNoOpening(rule: CaseRule, site: RulePath): void {
  const key = (["expect", "tolerate", "now"] as const).find((name) => rule[name] !== undefined);
  const hint = 'Give the rule an "input", or move this into "turns". Without one, the first turn is the opening.';
  if (key) throw site.below(key).error(`"${key}" is for an opening that has no "input"`, hint);
}

function checkInput(rule: CaseRule, fields: readonly Field[], site: RulePath): void {
  const key = (["input", "inputBase64", "turns"] as const).find((name) => rule[name] !== undefined);
  if (key === undefined) throw site.error('"input" is missing', `Bind it to the data, such as input: \${file.text}.`);
  if (!fields.some(({ site: { path } }) => path[0] === "http" || (path[0] === key && key !== "turns"))) {
    const what = key === "turns" ? 'the input of "turns"' : `"${key}"`;
    throw site.below(key).error(`${what} holds no binding, so every case would be the same`, `One is written \${…}.`);
  }
}
