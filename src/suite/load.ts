import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InvigilError } from "../errors.ts";
import { isModule, shownPath, similarFile } from "../files/read.ts";
import { assemble, type Draft } from "./assemble.ts";
import type { SuiteDefinition } from "./define.ts";
import type { LoadOptions, Suite } from "./suite.ts";
import { readSuiteFile } from "./suite-file.ts";

/** The path of a suite file or module, or a definition such as a preset. */
export type SuiteSource = string | SuiteDefinition;

export async function load(
  source: SuiteSource,
  options: LoadOptions = {},
  oracles: "required" | "optional" = "required",
): Promise<Suite> {
  const { root } = options;
  if (root !== undefined && !existsSync(root)) {
    throw new InvigilError(`the root ${shownPath(root)} does not exist`, { hint: similarFile(root) });
  }
  const noting = notingReads(options);
  return assemble(await draftOf(source, noting), noting, oracles);
}

/** Options under which a suite comes to know its `files`. */
export function notingReads(options: LoadOptions): LoadOptions & Pick<Suite, "files"> {
  const files: string[] = [];
  const onRead = (file: string): void => {
    files.push(resolve(file));
    options.onRead?.(file);
  };
  return { ...options, onRead, files };
}

async function draftOf(source: SuiteSource, options: LoadOptions): Promise<Draft> {
  if (typeof source === "string" && !isModule(source)) return readSuiteFile(source, options);
  const { readDefinition } = await import("./suite-module.ts");
  if (typeof source !== "string")
    return readDefinition(source, { file: source?.name ?? "suite" }, resolve(options.root ?? "."), options);
  const { importModule } = await import("./user-module.ts");
  const exported = (await importModule(source, options)).default;
  const root = resolve(options.root ?? dirname(source));
  const draft = await readDefinition(exported, { file: shownPath(source) }, root, options);
  // A module that only lists cases is covered by their digests.
  const decides = draft.hooks?.judge ?? draft.hooks?.reply ?? draft.hooks?.allowedSkips ?? draft.dialect;
  return decides ? { ...draft, code: [source, ...(draft.code ?? [])] } : draft;
}
