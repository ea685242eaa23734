import { realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorAt } from "../documents/check.ts";
import type { Document } from "../documents/document.ts";
import { formatOf } from "../documents/formats/table.ts";
import { readData } from "../documents/read.ts";
import { InvigilError, type Place } from "../errors.ts";
import { filesUnder } from "../files/folders.ts";
import { causeOf, pathWithin, readBytes, similarFile } from "../files/read.ts";
import { digestOf, sha256 } from "../json/digest.ts";
import { type Json, objectFrom, type Path, parsePointer, valueAt, withValueAt } from "../json/index.ts";
import type { Turn } from "../judge/case.ts";
import { escapeBraces } from "../judge/patterns/variables.ts";
import { textOf } from "../text/bytes.ts";
import type { CaseSource } from "./case-format.ts";
import type { LoadOptions } from "./suite.ts";

type Refuse = (message: string, hint?: string) => never;

/** A file's real path. Refuses `.env` files and paths outside the folder, so that a suite cannot send secrets. */
export function resolveInside(folder: string, path: string, refuse: Refuse): string {
  const named = resolve(folder, path.replaceAll("\\", "/"));
  const outside = (): never => refuse(`${JSON.stringify(path)} lies outside the suite's folder`);
  const way = pathWithin(folder, named) ?? outside();
  let real: string;
  try {
    real = realpathSync.native(named);
  } catch (error) {
    return refuse(`${JSON.stringify(path)} cannot be read: ${causeOf(error)}`, similarFile(named));
  }
  // A path without links needs no second check.
  const realWay = real === named ? way : (pathWithin(realpathSync.native(folder), real) ?? outside());
  if ([way, realWay].some((steps) => /(?:^|[\\/])\.env/i.test(steps))) {
    refuse(`${JSON.stringify(path)} is a .env file, which a suite may not read`);
  }
  return real;
}

/** `escapes` is for a case in which `{{NAME}}` is special: a file's content is not searched for names. */
export type SourceReader = (
  source: CaseSource,
  document: Document,
  path: Path,
  escapes: boolean,
) => Promise<Pick<Turn, "input" | "inputBase64">>;

/** Reads the `source`s of one suite file. Each fixture is parsed once. */
export function sourceReader(folder: string, options: LoadOptions): SourceReader {
  const fixtures = new Map<string, Json>();
  return async (source, document, path, escapes) => {
    const asInput = (content: Json): Json => (escapes ? escapeBraces(content) : content);
    const refuseAt =
      (...steps: Path): Refuse =>
      (message, hint) => {
        throw errorAt(document, [...path, ...steps], message, hint);
      };
    const file = resolveInside(folder, source.path, refuseAt("path"));
    if (source.as === "text" || source.as === "bytes") {
      if (source.pointer !== undefined || source.mutations) refuseAt("as")("only data has a pointer or mutations");
      const bytes = readBytes(file, options);
      if (source.as === "bytes") return { inputBase64: bytes.toString("base64") };
      return {
        input: asInput(textOf(bytes) ?? refuseAt("as")(`${source.path} is not UTF-8 text`, 'Use "as: bytes".')),
      };
    }
    if ((formatOf(source.path) ?? source.as) === undefined) {
      refuseAt("path")(
        `${source.path} has no extension of a known format`,
        'Add "as: text", "as: bytes", or a format such as "as: yaml".',
      );
    }
    const as = source.as === "data" ? undefined : source.as;
    const key = `${as} ${file}`;
    if (!fixtures.has(key)) fixtures.set(key, (await readData(file, options, as)).value);
    let input = valueAt(fixtures.get(key), parsePointer(source.pointer ?? "") ?? []);
    if (input === undefined) return refuseAt("pointer")(`${source.path} has nothing at ${source.pointer}`);
    input = asInput(input);
    for (const [at, { path: pointer, replacement, remove }] of (source.mutations ?? []).entries()) {
      const refuse = refuseAt("mutations", at);
      if ((replacement === undefined) === !remove) refuse('a mutation has either "replacement" or "remove"');
      input = withValueAt(input, parsePointer(pointer) ?? [], replacement as Json | undefined);
      if (input === undefined) return refuse(`the input has no place ${JSON.stringify(pointer)}`);
    }
    return { input };
  };
}

/** The folder of a suite's shared files, and a digest of their names and bytes. Hidden files are left out. */
export function resourcesIn(
  root: string,
  path: string,
  place: Place,
  options: LoadOptions,
): { folder: string; digest: string } {
  const refuse: Refuse = (message, hint) => {
    throw new InvigilError(`the resources: ${message}`, { place, hint });
  };
  const folder = resolveInside(root, path, refuse);
  if (!statSync(folder).isDirectory()) refuse(`${JSON.stringify(path)} is not a folder`);
  const hashOf = (name: string): string => sha256(readBytes(join(folder, name), { ...options, maxFile: Infinity }));
  return { folder, digest: digestOf(objectFrom(filesUnder(folder).map((name) => [name, hashOf(name)]))) };
}
