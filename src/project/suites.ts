import { resolve } from "node:path";
import { warn } from "../cli/print.ts";
import { shownPath, similarFile, statOf } from "../documents/files.ts";
import { InvigilError, type Place } from "../errors.ts";
import type { SelectOptions } from "../run/select.ts";
import { load, type SuiteSource } from "../suite/load.ts";
import type { LoadOptions, Suite } from "../suite/suite.ts";
import { nearest } from "../text/nearest.ts";
import type { Config, SuiteEntry } from "./config-file.ts";
import { configHere, openConfig } from "./subjects.ts";

/** What a name on the command line, or in a config in `folder`, stands for. A file goes before a preset. */
export async function sourceOf(name: string, folder = ".", place?: Place): Promise<SuiteSource> {
  const path = folder === "." ? name : resolve(folder, name.replaceAll("\\", "/"));
  const found = statOf(path);
  if (found && !found.isDirectory()) return path;
  const stem = name.toLowerCase().replace(/@.*/s, "");
  if (BUILD.presets.includes(stem)) return (await import("../presets/index.ts")).preset(name);
  const close = nearest(stem, BUILD.presets);
  const hint =
    similarFile(path) ?? (close ? `Did you mean "${close}"?` : `The presets are ${BUILD.presets.join(", ")}.`);
  if (found)
    throw new InvigilError(`${shownPath(path)} is a folder, not a suite`, {
      place,
      hint: `A checkout goes after --root. ${hint}`,
    });
  throw new InvigilError(`there is no suite file or preset ${JSON.stringify(name)}`, { place, hint });
}

/** Loads a suite, and says its warnings aloud. */
export async function openSuite(
  source: SuiteSource,
  options: LoadOptions,
  oracles?: "required" | "optional",
): Promise<Suite> {
  const suite = await load(source, options, oracles);
  suite.warnings.forEach(warn);
  return suite;
}

/** The config's entries for the suite that a command line names. */
export const entriesFor = ({ suites, folder }: Config, name: string): SuiteEntry[] =>
  suites.filter(({ suite }) => suite === name || resolve(folder, suite) === resolve(name));

/** Opens a config's entry, or without one the named suite, with the selection that applies. Flags go before the entry. */
export async function openListed(
  listed: { readonly config: Config; readonly entry: SuiteEntry } | string,
  flags: LoadOptions & SelectOptions,
  oracles?: "required" | "optional",
): Promise<{ readonly suite: Suite; readonly selection: SelectOptions }> {
  if (typeof listed === "string")
    return { suite: await openSuite(await sourceOf(listed), flags, oracles), selection: flags };
  const { config, entry } = listed;
  const source = await sourceOf(entry.suite, config.folder, entry.place());
  const root = flags.root ?? entry.root ?? (typeof source === "string" ? undefined : config.folder);
  return {
    suite: await openSuite(source, { ...flags, root }, oracles),
    selection: selectsCases(flags) ? flags : { filter: entry.filter, tag: entry.tag, shard: flags.shard },
  };
}

export const selectsCases = (flags: SelectOptions): boolean => (flags.filter ?? flags.case ?? flags.tag) !== undefined;

/** A suite that a command only looks at. Without `--root`, the config in this folder may say where its data lies. */
export async function openToRead(name: string, options: LoadOptions): Promise<Suite> {
  const source = await sourceOf(name);
  const file = options.root === undefined ? configHere() : undefined;
  const [entry] = file === undefined ? [] : entriesFor(await openConfig(file), name);
  const root = options.root ?? entry?.root;
  return openSuite(source, { ...options, root }, "optional");
}
