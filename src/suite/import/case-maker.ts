import { checked } from "../../documents/check.ts";
import { isInvigilError, type Place } from "../../errors.ts";
import { isArray, type Json, type Path } from "../../json/index.ts";
import { hasVariables } from "../../judge/case-variables.ts";
import type { Script } from "../../judge/script.ts";
import { caseFormat } from "../case-format.ts";
import type { DraftCase } from "../case-list.ts";
import { isPlainCase } from "../format.ts";
import { readPaddedNumbers } from "../padded-numbers.ts";
import { allHold, type Clause, clausesOf } from "./conditions.ts";
import type { Field, Fields } from "./fields.ts";
import type { NamedCase } from "./ids.ts";
import { compileOracles, type Oracles } from "./oracles.ts";
import { scriptTemplate } from "./patterns.ts";
import type { DataRecord } from "./records.ts";
import type { CaseRule, ImportRule, Labels, Where } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";
import { nameTemplate, type Template, template, withoutBytes } from "./template.ts";

type Guarded<Key extends string> = string | ({ readonly where: Where } & Readonly<Record<Key, string>>);

/** A case that has no place yet. */
export interface MadeCase extends NamedCase {
  readonly isPlain: boolean;
  /** Where a part of it is written, unless that is the record. Cases with the same oracle share this function. */
  readonly placeInRule: (part: Path) => Place | undefined;
}

/** Gives undefined for a record that has no oracle, or that lacks an optional step which its case needs. */
type CaseMaker = (record: DataRecord) => MadeCase | undefined;

const ASKED: ReadonlySet<unknown> = new Set(["input", "inputBase64", "http", "expect"]);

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

function caseMaker(
  rule: CaseRule,
  innermost: string | undefined,
  oracles: Oracles,
  fields: Fields,
  site: RulePath,
): CaseMaker {
  // The other cases of the rule have fields of their own.
  const earlier = fields.all.length;
  const json = (written: string | undefined, at: RulePath): Template<Json> =>
    written === undefined ? () => undefined : withoutBytes(template(written, fields, at), at);
  /** A text that may be written with conditions, and is then the member `key` beside them. */
  const guarded = <Key extends string>(written: Guarded<Key> | undefined, key: Key, at: RulePath): Template<Json> => {
    if (typeof written !== "object") return json(written, at);
    const clauses = clausesOf(written.where, fields, at.below("where"));
    const fill = json(written[key], at.below(key));
    return (record) => (allHold(clauses, record) ? fill(record) : undefined);
  };
  const labels = (written: Labels | undefined, parent: RulePath): Template<Json> => {
    const items = parent.items(written).map(([item, at]) => guarded(item, "name", at));
    return (record) => {
      const names = items.map((item) => item(record) ?? []).flatMap((name) => (isArray(name) ? name : [name]));
      return names.length > 0 ? [...new Set(names)] : undefined;
    };
  };

  const id = nameTemplate(rule.id ?? `\${file.slug}`, fields, site.below("id"));
  // An id that names only the file or the group always gets a suffix, or adding a second record would change it.
  const isIdShared =
    innermost !== undefined &&
    !fields.all
      .slice(earlier)
      .some(({ root, steps, site: at }) => at.path[0] === "id" && (root === "key" ? steps[0] : root) === innermost);
  const description = nameTemplate(rule.description ?? "", fields, site.below("description"));
  const input = rule.input === undefined ? undefined : template(rule.input as Json, fields, site.below("input"));
  const [kind, inputBase64, now] = (["kind", "inputBase64", "now"] as const).map((key) =>
    json(rule[key], site.below(key)),
  );
  const script = scriptTemplate(rule.http as Json | undefined, fields, site.below("http"));
  const [folderOf, timeout] = (["folder", "timeout"] as const).map((key): Template<Json> => {
    const written = rule[key];
    return typeof written === "string" ? json(written, site.below(key)) : () => written;
  });
  const tags = labels(rule.tags, site.below("tags"));
  const requires = labels(rule.requires, site.below("requires"));
  const disabled = guarded(rule.disabled, "reason", site.below("disabled"));
  checkInput(rule, fields.all.slice(earlier), site);

  const placers = new Map<RulePath, MadeCase["placeInRule"]>();
  // Patterns and names are the rule's own text, unless all of `http` is bound.
  const placerFor = (oracleSite: RulePath): MadeCase["placeInRule"] => {
    if (!placers.has(oracleSite)) {
      placers.set(oracleSite, (part) => {
        if (part[0] === "http" && typeof rule.http === "string") return undefined;
        return (part[0] === "expect" ? oracleSite.below(...part.slice(1)) : site.below(...part)).place;
      });
    }
    return placers.get(oracleSite) as MadeCase["placeInRule"];
  };

  const make: CaseMaker = (record) => {
    const expect = oracles.of(record);
    const reason = disabled(record);
    if (expect === undefined && rule.expect !== undefined && reason === undefined) return undefined;
    const name = id(record);
    const escaping = (): DataRecord => ({ ...record, escapesBraces: true });
    const http = rule.http === undefined ? undefined : (script(escaping()) as Script | undefined);
    const folder = folderOf?.(record) as boolean | undefined;
    const isSearched = hasVariables({ http, folder, expect });
    const given = input?.(isSearched ? escaping() : record);
    const members = {
      id: name.text || undefined,
      kind: kind?.(record),
      description: description(record).text || undefined,
      input: given instanceof Uint8Array ? undefined : given,
      inputBase64: given instanceof Uint8Array ? Buffer.from(given).toString("base64") : inputBase64?.(record),
      now: now?.(record),
      expect: isSearched ? oracles.of(escaping()) : expect,
      http,
      folder,
      timeout: timeout?.(record),
      tags: tags(record),
      requires: requires(record),
      compare: rule.compare,
      disabled: reason,
    };
    const value: Record<string, unknown> = { id: "unnamed" };
    for (const key in members) {
      const member = members[key as keyof typeof members];
      if (member !== undefined) value[key] = member;
    }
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
    if (!asked.some((field) => fields.isBound(field, record))) return undefined;
    try {
      return make(record);
    } catch (error) {
      if (isInvigilError(error)) return undefined;
      throw error;
    }
  };
}

function checkInput(rule: CaseRule, fields: readonly Field[], site: RulePath): void {
  const keys = (["input", "inputBase64"] as const).filter((key) => rule[key] !== undefined);
  const [key] = keys;
  if (key === undefined) throw site.error('"input" is missing', `Bind it to the data, such as input: \${file.text}.`);
  if (keys.length > 1) throw site.below(key).error('there is both an "input" and an "inputBase64"');
  if (!fields.some((field) => field.site.path[0] === key || field.site.path[0] === "http")) {
    throw site.below(key).error(`"${key}" holds no binding, so every case would be the same`, `One is written \${…}.`);
  }
}
