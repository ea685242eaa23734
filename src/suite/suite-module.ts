import * as z from "zod/mini";
import { checked, checkedAsIs, closed } from "../documents/check.ts";
import { InvigilError, messageOf, type Place } from "../errors.ts";
import { type Json, type Path, printPointer, toJson } from "../json/index.ts";
import { type Case, caseError, turnsOf } from "../judge/case.ts";
import { patternsIn } from "../judge/oracle.ts";
import { CALLBACK, OBJECT, oneOf, SWITCH } from "../settings/argument-schemas.ts";
import { checkedOptions } from "../settings/arguments.ts";
import type { Draft } from "./assemble.ts";
import { caseShape } from "./case-format.ts";
import { CaseList, type DraftCase } from "./case-list.ts";
import { checkedReply } from "./computed-reply.ts";
import type { CaseDefinition, SuiteContext, SuiteDefinition, TurnDefinition } from "./define.ts";
import { isPlainCase, requirementsOutline, settingsShape } from "./format.ts";
import { IdAssigner } from "./import/ids.ts";
import type { ImportRule } from "./import/rule.ts";
import { LeftOut } from "./left-out.ts";
import { moduleFiles } from "./module-files.ts";
import type { LoadOptions, MissingPart, Settings } from "./suite.ts";
import { userError } from "./user-module.ts";

const hook = z.optional(z.custom((value) => typeof value === "function", "must be a function"));
const definitionShape = {
  ...settingsShape,
  ...requirementsOutline,
  cases: hook,
  import: z.optional(z.unknown()),
  judge: hook,
  reply: hook,
  normalizers: z.optional(z.record(z.string(), hook)),
  dialect: hook,
  allowedSkips: hook,
  nativeReport: hook,
  isNativeReport: hook,
  byReference: z.optional(z.string()),
};

const missingFormat = closed({ name: z.string(), prefixes: z.array(z.string()), tags: z.array(z.string()) });

const DIALECT_OPTIONS = { encode: CALLBACK, decode: CALLBACK, files: OBJECT, env: CALLBACK, batch: SWITCH };

const { source: _, ...moduleCaseShape } = caseShape;
const moduleCaseFormat = closed({ ...moduleCaseShape, data: z.optional(z.unknown()) });

/** `origin` is the module's file, or a preset's name. */
export async function readDefinition(
  exported: unknown,
  origin: Place,
  root: string,
  options: LoadOptions,
): Promise<Draft> {
  if (typeof exported !== "object" || exported === null || !("cases" in exported || "import" in exported)) {
    const hint = "End it with: export default defineSuite({ name, cases(root) { … } })";
    throw new InvigilError("its default export is not a suite", { place: origin, hint });
  }
  const definition = { ...exported } as SuiteDefinition;
  // The format of import rules is slow to build, and most modules have none.
  const ofRules = definition.import !== undefined && { import: (await import("./import/format.ts")).importFormat };
  checked({ value: definition as unknown as Json, at: () => origin }, closed({ ...definitionShape, ...ofRules }));
  const { cases: list, import: rules, dialect, reply, requirements, notTested, ...settingsAndHooks } = definition;
  const { judge, normalizers, allowedSkips, nativeReport, isNativeReport, byReference, ...settings } = settingsAndHooks;
  const warnings: string[] = [];
  const missing: MissingPart[] = [];
  const code: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const leftOut = new LeftOut(root);
  let listsFiles = false;
  const { readers, placed, relocated } = moduleFiles(origin, { root, options, code, leftOut, warn });
  const context: SuiteContext = {
    ...readers,
    files(...given) {
      listsFiles = true;
      return readers.files(...given);
    },
    warn,
    leftOut: (message) => leftOut.note(String(message)),
    missing(part) {
      missing.push(checked({ value: toJson(part), at: () => origin }, missingFormat));
      warnings.push(`${part.name} is missing, so the suite lacks its cases.`);
    },
    check: checkedAsIs,
    withUniqueIds(cases, given) {
      const { idSuffix } = checkedOptions("context.withUniqueIds()", given, { idSuffix: oneOf("case", "input") });
      const all = [...cases];
      const drafts = new CaseList();
      // Stored gaps and reports name a module's conversations by a suffix of the opening alone.
      const ids = new IdAssigner(drafts, { coversTurns: false });
      for (const written of all)
        ids.push({ testCase: caseFrom(written, origin, options), needsSuffix: false, idSuffix });
      ids.finish();
      return all.map((written, at) => ({ ...written, id: drafts.ids[at] as string }));
    },
  };
  try {
    const cases = new CaseList();
    for await (const written of (await list?.(root, context)) ?? []) {
      const { place } = written;
      cases.push(caseFrom(place ? { ...written, place: (part) => placed(place(part)) } : written, origin, options));
    }
    // A module that looks for its files by itself may have wanted any folder of the checkout.
    if (list && !listsFiles && options.root !== undefined) leftOut.noteSubmodules(root);
    const ownDialect = await dialect?.(root, context);
    // An instance of a class has fields of its own, and its methods need it as `this`.
    if (ownDialect?.constructor === Object)
      checkedOptions("the dialect", ownDialect, DIALECT_OPTIONS, "encode", "decode");
    const draft: Draft = {
      settings: toJson(settings) as unknown as Settings,
      hooks: {
        judge,
        reply: reply && checkedReply(reply, origin),
        normalizers,
        allowedSkips,
        nativeReport,
        isNativeReport,
        byReference,
      },
      dialect: ownDialect,
      root,
      cases,
      requirements: toJson({ requirements, notTested }) as Draft["requirements"],
      code,
      missing,
      leftOut,
      warnings,
      at: () => origin,
    };
    if (rules === undefined) return draft;
    const { withImports } = await import("./import/import-cases.ts");
    return await withImports(draft, toJson(rules) as unknown as ImportRule[], options);
  } catch (error) {
    throw userError(relocated(error), origin, "its cases cannot be listed");
  }
}

function caseFrom({ place, ...written }: CaseDefinition, origin: Place, options: LoadOptions): DraftCase {
  const at = place ?? ((): Place => origin);
  let value: Json;
  try {
    value = toJson({ ...withBytes(written), turns: written.turns?.map(withBytes) }, options.maxDepth);
  } catch (error) {
    throw new InvigilError(`${messageOf(error)} in case ${JSON.stringify(written.id)}`, { place: at() });
  }
  const isPlain = isPlainCase(value);
  const testCase = (isPlain ? value : checked({ value, at }, moduleCaseFormat)) as DraftCase;
  if (!isPlain) refuseUndefinedInPatterns(written as Case, at);
  return Object.assign(testCase, { place: at });
}

function withBytes<T extends TurnDefinition>(turn: T): T {
  if (!(turn.input instanceof Uint8Array)) return turn;
  return { ...turn, input: undefined, inputBase64: Buffer.from(turn.input).toString("base64") };
}

/** JSON drops a member that is `undefined`, such as a mistyped field, and a pattern without it would accept anything there. */
function refuseUndefinedInPatterns(written: Case, at: () => Place): void {
  const oracles = turnsOf(written).flatMap(({ expect, tolerate }) => [expect, tolerate]);
  const patterns = [
    ...oracles.flatMap(patternsIn),
    written.http?.requests,
    ...(written.http?.replies ?? []).map(({ when }) => when),
  ];
  const path = patterns.map(pathToUndefined).find(Boolean);
  if (path === undefined) return;
  const hint = "Write { $absent: true } if nothing may be there, or leave the member out if anything may.";
  throw caseError({ id: written.id, place: at }, `has undefined in a pattern, at ${printPointer(path)}`, hint);
}

function pathToUndefined(pattern: unknown): Path | undefined {
  if (typeof pattern !== "object" || pattern === null || "toJSON" in pattern) return undefined;
  for (const [key, part] of Object.entries(pattern)) {
    // Inside $equals a dropped member must be absent, so nothing is weakened.
    const rest = part === undefined ? [] : key === "$equals" ? undefined : pathToUndefined(part);
    if (rest) return [key, ...rest];
  }
  return undefined;
}
