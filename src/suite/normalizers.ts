import { FORMAT_NAMES, type FormatName, TEXT_FORMATS, type TextFormat } from "../documents/formats/table.ts";
import { InvigilError, isInvigilError, type Place, printPlace } from "../errors.ts";
import { isModule } from "../files/read.ts";
import { type Json, type NormalizeStep, type Path, patternsOf, printJson, quote, toJson } from "../json/index.ts";
import { type Case, turnsOf } from "../judge/case.ts";
import { hasVariables } from "../judge/case-variables.ts";
import {
  Declined,
  describeFailure,
  type Normalizer,
  normalize,
  setNormalizers,
} from "../judge/normalizers/normalize.ts";
import { TEXT_NORMALIZERS } from "../judge/normalizers/table.ts";
import { kindOf, type Oracle } from "../judge/oracle.ts";
import { hasBraces, type Literal, literalsIn } from "../judge/patterns/literals.ts";
import { checkRoom, growthCheck, TooLargeError } from "../memory/room.ts";
import { suggestion } from "../text/nearest.ts";
import { isBounded } from "../text/time-limit.ts";
import type { Draft } from "./assemble.ts";
import type { LoadOptions } from "./suite.ts";

/** Loads every normalizer that the suite names, and tries each on its expected values. Returns the modules' paths. */
export async function loadNormalizers(draft: Draft, options: LoadOptions): Promise<string[]> {
  const byList = new Map<string, Normalizer[]>();
  const load = async (steps: readonly NormalizeStep[], placeOf: (path: Path) => Place): Promise<void> => {
    const key = printJson(steps as Json);
    let normalizers = byList.get(key);
    if (normalizers === undefined) {
      normalizers = [];
      for (const [at, step] of steps.entries())
        normalizers.push(await normalizerFor(step, placeOf(["compare", "normalize", at]), draft, options));
      byList.set(key, normalizers);
    }
    setNormalizers(steps, normalizers);
  };
  const shared = draft.settings.compare?.normalize;
  if (shared) await load(shared, (path) => draft.at(path));
  for (const testCase of draft.cases) {
    const steps = testCase.compare?.normalize;
    if (steps === undefined) continue;
    if (steps !== shared) await load(steps, (path) => testCase.place?.(path) ?? draft.at([]));
    if (testCase.disabled === undefined) checkExpected(testCase);
  }
  return [...new Set([...byList.values()].flat().flatMap(({ file }) => file ?? []))];
}

async function normalizerFor(
  step: NormalizeStep,
  place: Place,
  draft: Draft,
  options: LoadOptions,
): Promise<Normalizer> {
  const { at: pointer, with: name } = typeof step === "string" ? { at: undefined, with: step } : step;
  const at = patternsOf([pointer ?? ""]);
  const own = new Map(Object.entries(draft.hooks?.normalizers ?? {})).get(name);
  const onText = own ?? (await TEXT_NORMALIZERS.get(name)?.());
  if (onText)
    return {
      name,
      at,
      takes: "strings",
      needsLimit: own !== undefined && !isBounded(own),
      apply: withRoom(name, onText),
    };

  const format = FORMAT_NAMES.find((known) => known === name);
  if (format) {
    const parse = await loadFormatNormalizer(format, options.maxDepth);
    // Where a pointer names the text, a suite may write the data in its place, whose strings are not to be parsed again.
    return {
      name,
      at,
      takes: pointer === undefined ? "strings" : "string",
      apply: withRoom(name, parse),
    };
  }
  if (!isModule(name)) {
    const hint = `${suggestion(name, [...TEXT_NORMALIZERS.keys(), ...FORMAT_NAMES])} A module is named by its path, such as ./tidy.js.`;
    throw new InvigilError(`unknown normalizer ${quote(name)}`, { place, hint });
  }
  const { importFunction } = await import("./user-module.ts");
  const named = { suiteFile: draft.at([]).file, place, form: "(value) => VALUE" };
  const { file, call: map } = await importFunction(name, named, options);
  // It gets a copy, since one that sorts in place would otherwise change the suite and the raw answer.
  const apply = (value: Json): Json => toJson(map(toJson(value, Infinity)), options.maxDepth);
  return { name, at, takes: "value", file, needsLimit: true, apply };
}

/** About the bytes of heap that each needs for a character. Our own JSON parser counts as it goes. */
const COST = new Map(Object.entries({ html: 10, csv: 30, tsv: 30, toml: 100, yaml: 100, "yaml-stream": 100 }));

const withRoom =
  (name: string, map: (text: string) => Json) =>
  (text: Json): Json => {
    try {
      checkRoom((text as string).length * (COST.get(name) ?? 0));
      return map(text as string);
    } catch (error) {
      throw error instanceof TooLargeError ? new Declined(`it ${error.message}`) : error;
    }
  };

function checkExpected(testCase: Case): void {
  const hasNames = hasVariables(testCase);
  for (const [at, turn] of turnsOf(testCase).entries()) {
    const literals = (["expect", "tolerate"] as const).flatMap((key) =>
      turn[key] ? expectedIn(turn[key], hasNames, at === 0 ? [key] : ["turns", at - 1, key]) : [],
    );
    for (const { data, written, path } of literals) {
      const { failure } = normalize(data, testCase.compare, path);
      if (failure === undefined || failure.isDeclined) continue;
      const isFormat = FORMAT_NAMES.some((name) => name === failure.name);
      throw new InvigilError(`the ${describeFailure(failure, `the expected value of case ${quote(testCase.id)}`)}`, {
        place: testCase.place?.([...written, ...failure.path.slice(path.length)]),
        hint: isFormat
          ? `Without "at", it parses every string. To parse one, write { at: POINTER, with: ${failure.name} }. To compare a case's text as it is, give the case normalize: [].`
          : undefined,
      });
    }
  }
}

function expectedIn(oracle: Oracle, hasNames: boolean, parent: Path): Literal[] {
  const [kind, argument] = kindOf(oracle);
  const written = [...parent, Object.keys(oracle)[0] as string];
  const data = argument as Json;
  if (kind?.parts) return kind.parts(argument).flatMap((part, at) => expectedIn(part, hasNames, [...written, at]));
  if (kind?.normalizes === "argument") return hasNames && hasBraces(data) ? [] : [{ data, written, path: [] }];
  return kind?.accepts.includes("value") && kind.patternOver?.(argument) ? literalsIn(data, hasNames, written) : [];
}

/** A text format as a normalizer. What the data could not tell apart is marked in it, or refused. */
async function loadFormatNormalizer(name: FormatName, maxDepth?: number): Promise<(text: string) => Json> {
  const { load, maxFile = Infinity } = TEXT_FORMATS[name] as TextFormat;
  const { parse } = await load();
  return (text) => {
    if (text.length > maxFile) throw new Declined(`the text is longer than the limit of ${maxFile} characters`);
    try {
      const onGrowth = growthCheck(text);
      return parse("text", text, { exact: true, marked: true, repeats: "refuse", maxDepth, onGrowth }).value;
    } catch (error) {
      if (!isInvigilError(error) || error.place === undefined) throw error;
      // A parser's error starts with the name of a file, and this text has none.
      const { line, column = 1 } = error.place;
      const cause = error.message.slice(printPlace(error.place).length).trim();
      const Failure = /\bis repeated\b/.test(cause) ? Declined : Error;
      throw new Failure(line === undefined ? cause : `${cause} (line ${line}, column ${column} of the text)`);
    }
  };
}
