import { InvigilError, type Place, printPlace } from "../errors.ts";
import type { Path } from "../json/pointer.ts";
import { type Case, oraclesOf, referencesOf, turnsOf } from "../judge/case.ts";
import type { Dialect } from "../subject/subject.ts";
import { suggestion } from "../text/nearest.ts";
import { resourcesIn } from "./resources.ts";
import type { Hooks, Settings, Suite } from "./suite.ts";

/** A case whose shape has been checked, and which may still lack what the suite gives to all. */
export type DraftCase = { -readonly [Key in keyof Omit<Case, "kind">]: Case[Key] } & { kind?: string | undefined };

export interface Draft {
  readonly settings: Settings;
  readonly hooks?: Hooks;
  readonly dialect?: Dialect | undefined;
  readonly root: string;
  readonly cases: readonly DraftCase[];
  readonly warnings?: readonly string[];
  /** Where a setting is written. */
  at(path: Path): Place;
}

function refuse(testCase: DraftCase, message: string, hint?: string): never {
  throw new InvigilError(`case ${JSON.stringify(testCase.id)} ${message}`, { place: testCase.place?.(), hint });
}

/** Completes a draft's cases, in place, and checks what no single one can tell. */
export async function assemble(draft: Draft, oracles: "required" | "optional"): Promise<Suite> {
  const { stdout, resources, ...settings } = draft.settings;
  if (draft.cases.length === 0) {
    throw new InvigilError("the suite has no cases", {
      place: draft.at(["cases"]),
      hint: draft.hooks && `--root names the folder with its data, and is now ${draft.root}`,
    });
  }
  const byId = new Map<string, Case>();
  const unusual: Case[] = [];
  for (const written of draft.cases) {
    written.kind ??= settings.kind ?? refuse(written, 'has no "kind"', "Give one to the case, or one to the suite.");
    if (settings.compare)
      written.compare = written.compare ? { ...settings.compare, ...written.compare } : settings.compare;
    const testCase = written as Case;
    const twin = byId.get(testCase.id);
    if (twin) refuse(written, "has the id of an earlier one", twin.place && `That is at ${printPlace(twin.place())}.`);
    byId.set(testCase.id, testCase);
    if (testCase.turns || testCase.inputBase64 !== undefined || testCase.expect?.value === undefined)
      unusual.push(testCase);
  }
  for (const testCase of unusual) {
    checkTurns(testCase, oracles === "required" && testCase.disabled === undefined);
    checkTargets(testCase, byId);
    if (!draft.hooks?.judge && oraclesOf(testCase).some(({ custom }) => custom !== undefined)) {
      refuse(testCase, 'has a "custom" oracle, and the suite has no judge to read it');
    }
  }
  const withSchemas = unusual.filter((testCase) => oraclesOf(testCase).some(({ schema }) => schema !== undefined));
  const shared = resources === undefined ? undefined : resourcesIn(draft.root, resources, draft.at(["resources"]));
  return {
    ...settings,
    ...draft.hooks,
    root: draft.root,
    cases: draft.cases as readonly Case[],
    byId,
    wire: { dialect: draft.dialect, stdout, resources: shared?.folder },
    resourcesDigest: shared?.digest,
    violation: withSchemas.length > 0 ? await schemaOracles(withSchemas) : () => ({ message: "No schema is loaded." }),
    warnings: draft.warnings ?? [],
  };
}

function checkTurns(testCase: Case, needsOracles: boolean): void {
  for (const [at, turn] of turnsOf(testCase).entries()) {
    const where = at > 0 ? ` in turn ${at}` : "";
    if (turn.input !== undefined && turn.inputBase64 !== undefined) {
      refuse(testCase, `has both "input" and "inputBase64"${where}`);
    }
    if (needsOracles && turn.expect === undefined && (at > 0 || !testCase.turns)) {
      const hint = "Write one, such as expect: { value: … }, or let invigil record fill it in.";
      refuse(testCase, `has no "expect"${where}`, hint);
    }
  }
  if (testCase.turns && testCase.expect?.error !== undefined) {
    refuse(testCase, "expects its opening to be refused, so its turns could never be asked");
  }
}

function checkTargets(testCase: Case, byId: ReadonlyMap<string, Case>): void {
  for (const id of referencesOf(testCase)) {
    const target = byId.get(id);
    const compared = `is compared with ${JSON.stringify(id)}`;
    if (target === undefined) refuse(testCase, `${compared}, which is no case`, suggestion(id, [...byId.keys()]));
    if (target === testCase) refuse(testCase, "is compared with itself");
    if (target.disabled !== undefined && testCase.disabled === undefined)
      refuse(testCase, `${compared}, which is disabled`);
  }
}

async function schemaOracles(cases: readonly Case[]): Promise<Suite["violation"]> {
  const { SchemaChecker } = await import("../judge/json-schema.ts");
  const checker = new SchemaChecker();
  for (const testCase of cases) {
    for (const { schema } of oraclesOf(testCase)) {
      const flaw = schema === undefined ? undefined : checker.flawIn(schema);
      if (flaw !== undefined) refuse(testCase, `has a schema that cannot be used: ${flaw}`);
    }
  }
  return (schema, value) => checker.violation(schema, value);
}
