// The exports of an ES module cannot be replaced, so an import from outside the library gets a facade of the module.
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { FACADE_GLOBAL, type LibraryFile, type WatchPlan } from "./plan.ts";

const MARK = /[?&]invigil-facade\b/;
let plan: WatchPlan;

const libraryFileAt = (url: string | undefined): LibraryFile | undefined =>
  url?.startsWith("file:") ? plan.files[fileURLToPath(url)] : undefined;

export const initialize: InitializeHook<WatchPlan> = (given) => {
  plan = given;
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const found = await next(specifier, context);
  const isWatched = Object.keys(libraryFileAt(found.url)?.kinds ?? {}).length > 0;
  // A module with no parent is run as a program, and may look at its own address to know that.
  if (!isWatched || context.parentURL === undefined || libraryFileAt(context.parentURL) || MARK.test(found.url))
    return found;
  return { ...found, format: "module", url: `${found.url}${found.url.includes("?") ? "&" : "?"}invigil-facade` };
};

export const load: LoadHook = (url, context, next) => {
  const file = MARK.test(url) ? libraryFileAt(url) : undefined;
  if (file === undefined) return next(url, context);
  const text = JSON.stringify;
  const original = text(url.replace(MARK, ""));
  // The entry may have classes that this file uses and does not export.
  const lines = [
    `import * as original from ${original};`,
    `import * as entry from ${text(pathToFileURL(plan.entry))};`,
    `export * from ${original};`,
    `const wrappers = globalThis[${text(FACADE_GLOBAL)}];`,
    `wrappers.register(${text(plan.entry)}, entry);`,
    `wrappers.register(${text(fileURLToPath(url))}, original);`,
    ...file.names.map(
      (name, at) => `const e${at} = wrappers.view(original[${text(name)}]); export { e${at} as ${text(name)} };`,
    ),
  ];
  return { format: "module", source: lines.join("\n"), shortCircuit: true };
};
