import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InvigilError, isInvigilError, messageOf, type Place } from "../errors.ts";
import { readBytes, shownPath, similarFile, statOf } from "../files/read.ts";
import { entryPoints } from "../package.ts";
import { checkNamedImports, virtualModules } from "./named-imports.ts";
import type { LoadOptions } from "./suite.ts";

/** The loader refuses a missing export too, and says which file asked for it. */
const NEEDS_LOADER =
  /Cannot find (?:package|module) 'invigil|outside a module|Unexpected token 'export'|does not provide an export/;
const NEEDS_BUNDLER = /Unknown file extension|Cannot find module '.*' imported from|Directory import/;

/** The code of each file that was compiled. A process that is given all of it need not load the compiler. */
export type Compiled = Record<string, string>;

interface ImportOptions extends LoadOptions {
  readonly compiled?: Compiled;
  /** JavaScript may then import TypeScript, and leave out extensions as bundlers allow. */
  readonly isLibrary?: boolean;
}

/** Imports a user's module, in JavaScript or TypeScript, whether or not Invigil is installed beside it. */
export async function importModule(
  file: string,
  { onRead, compiled = {}, isLibrary }: ImportOptions = {},
): Promise<{ readonly default?: unknown }> {
  const path = resolve(file);
  // Gives the usual message for a file that is not there.
  readBytes(path, { onRead });
  try {
    if (/\.[cm]?js$/i.test(path)) {
      try {
        return await import(pathToFileURL(path).href);
      } catch (error) {
        const message = messageOf(error);
        if (!NEEDS_LOADER.test(message) && !(isLibrary && NEEDS_BUNDLER.test(message))) throw error;
      }
    }
    const { createJiti } = await import("jiti");
    const options = { alias: entryPoints(), fsCache: false, interopDefault: false, virtualModules };
    const compiler = createJiti(path, options);
    return await createJiti(path, {
      ...options,
      transform(job) {
        const key = JSON.stringify([job.filename, job.async, job.source]);
        const { filename = path, ts = false } = job;
        const plugins = filename.includes("/node_modules/") ? [] : [checkNamedImports(filename, ts)];
        compiled[key] ??= compiler.transform({ ...job, babel: { plugins } });
        return { code: compiled[key] };
      },
    }).import(path);
  } catch (error) {
    throw userError(error, { file: shownPath(path) }, "cannot be loaded");
  }
}

/** The default export of a module that `suiteFile` names at `place`, and its path. `form` shows how one is written. */
export async function importFunction(
  written: string,
  { suiteFile, place, form }: { suiteFile: string; place: Place; form: string },
  options: LoadOptions,
): Promise<{ file: string; call: (...args: unknown[]) => unknown }> {
  const file = resolve(dirname(suiteFile), written.replaceAll("\\", "/"));
  if (!statOf(file)?.isFile()) {
    const hint = similarFile(file) ?? "A module's path is relative to the suite file.";
    throw new InvigilError(`there is no module ${shownPath(file)}`, { place, hint });
  }
  const { default: call } = await importModule(file, options);
  if (typeof call === "function") return { file, call: call as (...args: unknown[]) => unknown };
  throw new InvigilError(`${written} exports no function by default`, { place, hint: `Write: export default ${form}` });
}

/** Wraps an error from a user's code with its file and, if the stack has it, its line. */
export function userError(error: unknown, place: Place, doing: string): InvigilError {
  if (isInvigilError(error)) return error;
  const frame = (error as Error)?.stack
    ?.split("\n")
    .find((line) => line.includes(place.file.replace(/^(\.\.[\\/])+/, "")));
  const [, line, column] = /:(\d+):(\d+)\)?\s*$/.exec(frame ?? "") ?? [];
  const at = line === undefined ? place : { file: place.file, line: Number(line), column: Number(column) };
  return new InvigilError(`${doing}: ${messageOf(error)}`, { place: at });
}
