import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod/mini";
import { checked, checkedAsIs, closed } from "../documents/check.ts";
import { readBytes, shownPath } from "../documents/files.ts";
import { readDocument } from "../documents/read.ts";
import { InvigilError, isInvigilError, messageOf, type Place } from "../errors.ts";
import { type Json, toJson } from "../json/index.ts";
import { entryPoints } from "../package.ts";
import type { Draft, DraftCase } from "./assemble.ts";
import type { CaseDefinition, SuiteContext, SuiteDefinition, TurnDefinition } from "./define.ts";
import { caseShape, importFormat, isPlainCase, settingsShape } from "./format.ts";
import type { ImportRule } from "./import/rule.ts";
import { resolveInside } from "./source.ts";
import type { LoadOptions, MissingPart, Settings } from "./suite.ts";

const NEEDS_LOADER = /Cannot find (?:package|module) 'invigil|outside a module|Unexpected token 'export'/;

/** Imports a user's module, in JavaScript or TypeScript, whether or not Invigil is installed beside it. */
export async function importModule(
  file: string,
  { onRead }: LoadOptions = {},
): Promise<{ readonly default?: unknown }> {
  const path = resolve(file);
  // Gives the usual message for a file that is not there.
  readBytes(path, { onRead });
  try {
    if (/\.[cm]?js$/i.test(path)) {
      try {
        return await import(pathToFileURL(path).href);
      } catch (error) {
        if (!NEEDS_LOADER.test(messageOf(error))) throw error;
      }
    }
    const { createJiti } = await import("jiti");
    return await createJiti(path, { alias: entryPoints(), fsCache: false, interopDefault: false }).import(path);
  } catch (error) {
    throw userError(error, { file: shownPath(path) }, "cannot be loaded");
  }
}

/** Wraps an error from a user's code with its file and, if the stack has it, its line. */
function userError(error: unknown, place: Place, doing: string): InvigilError {
  if (isInvigilError(error)) return error;
  const frame = (error as Error)?.stack
    ?.split("\n")
    .find((line) => line.includes(place.file.replace(/^(\.\.[\\/])+/, "")));
  const [, line, column] = /:(\d+):(\d+)\)?\s*$/.exec(frame ?? "") ?? [];
  const at = line === undefined ? place : { file: place.file, line: Number(line), column: Number(column) };
  return new InvigilError(`${doing}: ${messageOf(error)}`, { place: at });
}

const hook = z.optional(z.custom((value) => typeof value === "function", "must be a function"));
const definitionFormat = closed({
  ...settingsShape,
  cases: hook,
  import: importFormat,
  judge: hook,
  dialect: hook,
  allowedSkips: hook,
  nativeReport: hook,
  isNativeReport: hook,
  byReference: z.optional(z.string()),
});

const missingFormat = closed({ name: z.string(), prefixes: z.array(z.string()), tags: z.array(z.string()) });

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
  checked({ value: definition as unknown as Json, at: () => origin }, definitionFormat);
  const { cases: list, import: rules, dialect, ...settingsAndHooks } = definition;
  const { judge, allowedSkips, nativeReport, isNativeReport, byReference, ...settings } = settingsAndHooks;
  const warnings: string[] = [];
  const missing: MissingPart[] = [];
  const inRoot = (path: string): string => {
    const named = resolve(root, path);
    // A missing file is left to the reader, whose message names it. A link in fetched data must not lead to a secret.
    if (isAbsolute(path) || !existsSync(named)) return named;
    resolveInside(root, path, (message, hint) => {
      throw new InvigilError(message, { place: origin, hint });
    });
    return named;
  };
  const context: SuiteContext = {
    warn: (message) => warnings.push(message),
    missing(part) {
      missing.push(checked({ value: toJson(part), at: () => origin }, missingFormat));
      warnings.push(`${part.name} is missing, so the suite lacks its cases.`);
    },
    read: (path, own) => readDocument(inRoot(path), { ...options, strict: own?.strict }),
    check: checkedAsIs,
    bytes: (path) => readBytes(inRoot(path), options),
  };
  try {
    const cases: DraftCase[] = [];
    for await (const written of (await list?.(root, context)) ?? []) cases.push(caseFrom(written, origin, options));
    const draft: Draft = {
      settings: toJson(settings) as unknown as Settings,
      hooks: { judge, allowedSkips, nativeReport, isNativeReport, byReference },
      dialect: await dialect?.(root, context),
      root,
      cases,
      missing,
      warnings,
      at: () => origin,
    };
    if (rules === undefined) return draft;
    const { withImports } = await import("./import/import-cases.ts");
    return await withImports(draft, toJson(rules) as unknown as ImportRule[], options);
  } catch (error) {
    throw userError(error, origin, "its cases cannot be listed");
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
  const testCase = (isPlainCase(value) ? value : checked({ value, at }, moduleCaseFormat)) as DraftCase;
  return Object.assign(testCase, { place: at });
}

function withBytes<T extends TurnDefinition>(turn: T): T {
  if (!(turn.input instanceof Uint8Array)) return turn;
  return { ...turn, input: undefined, inputBase64: Buffer.from(turn.input).toString("base64") };
}
