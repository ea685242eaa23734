// Loads a library, and finds its kinds and the files that export them.
import { Session } from "node:inspector";
import { createRequire } from "node:module";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { FILE, PROCESS } from "../adapter/captured/effects.ts";
import { type Export, exportsOf, isPlain, type LibraryMember, membersOfModule } from "../adapter/captured/library.ts";
import { type Callable, parametersOf, tokensOfFunction } from "../adapter/captured/parameters.ts";
import { typeNameOf } from "../adapter/captured/tags.ts";
import { type Compiled, importModule } from "../suite/user-module.ts";
import type { LibraryFile, WatchPlan } from "./plan.ts";

/** Code that names one of these is dangerous on some input, even if not on those of the tests. */
const DESTRUCTIVE: readonly (readonly [string, RegExp])[] = [
  [FILE, /^(?:(?:rm|rmdir|unlink|rename|truncate)Sync|rmdir|rimraf)$/],
  [PROCESS, /^(?:(?:exec|execFile|spawn)Sync|execFile)$/],
];

const packageOf = (file: string): string => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? "";

export async function describeLibrary(entry: string, compiled: Compiled): Promise<WatchPlan> {
  const { module, loaded } = await importAndList(entry, compiled);
  const all = [...membersOfModule(module)];
  const isExport = ({ role }: LibraryMember): boolean => role === "function" || role === "constructor";
  // What has several names gets its own, or else the one nearest to the top.
  const rank = ([kind, { callable }]: [string, LibraryMember]): number =>
    kind === callable.name ? 0 : kind.split(".").length;
  const exported = all.filter(([, member]) => isExport(member)).sort((a, b) => rank(b) - rank(a));
  const kindOf = new Map<unknown, string>(exported.map(([kind, { callable }]) => [callable, kind]));
  const named = new Set(kindOf.values());
  const members = all.filter(([kind, member]) =>
    named.has(isExport(member) ? kind : kind.slice(0, -member.name.length - 1).replace(/\.prototype$/, "")),
  );

  const files: Record<string, LibraryFile> = {};
  for (const file of new Set([entry, ...loaded.filter((each) => packageOf(each) === packageOf(entry))])) {
    const publicIn = (copy: object): Export[] => exportsOf(copy).filter(({ value }) => kindOf.has(value));
    // A file that the library tried and failed to load is no part of it.
    const imported = await importModule(file, { isLibrary: true }).catch(() => ({}));
    // If the entry had to be compiled, it may hold a compiled copy of a file that Node.js has just run by itself.
    const cached = createRequire(file).cache[file]?.exports ?? {};
    const exports = publicIn(cached).length > publicIn(imported).length ? cached : imported;
    const found = publicIn(exports);
    const reached = new Set(found.flatMap(({ value, holders }) => [value, ...holders]));
    files[file] = {
      kinds: Object.fromEntries(found.map(({ path, value }) => [path, kindOf.get(value) as string])),
      names: Object.entries(exports).flatMap(([name, value]) => (name === "default" || reached.has(value) ? name : [])),
    };
  }
  return {
    entry,
    files,
    parameters: Object.fromEntries(members.map(([kind, { callable }]) => [kind, parametersOf(callable)])),
    effects: Object.fromEntries(
      members.flatMap(([kind, { role, callable }]) => {
        // A class's source holds all of its methods.
        const effect = role === "constructor" ? undefined : effectNamedIn(callable);
        return effect ? [[kind, effect]] : [];
      }),
    ),
    unwatched: exportsOf(module)
      .filter(({ value }) => typeNameOf(value) === "Object" && !isPlain(value))
      .map(({ path }) => ({ name: path, why: "it is an object that the module made, and no call can make it again" })),
  };
}

/** The debugger hears of each file, whichever loader runs it. */
async function importAndList(entry: string, compiled: Compiled): Promise<{ module: object; loaded: string[] }> {
  const session = new Session();
  session.connect();
  session.post("Debugger.enable");
  const urls: string[] = [];
  session.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
  const module = await importModule(entry, { compiled, isLibrary: true });
  session.disconnect();
  return { module, loaded: urls.map((url) => (url.startsWith("file:") ? fileURLToPath(url) : url)).filter(isAbsolute) };
}

function effectNamedIn(callable: Callable): string | undefined {
  const names = Array.from(tokensOfFunction(callable), ({ text }) => text);
  return DESTRUCTIVE.find(([, pattern]) => names.some((name) => pattern.test(name)))?.[0];
}
