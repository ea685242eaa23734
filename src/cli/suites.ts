import { resolve } from "node:path";
import { shownPath, similarFile, statOf } from "../documents/files.ts";
import { nearest } from "../documents/nearest.ts";
import { InvigilError, type Place } from "../json/error.ts";
import { load, type SuiteSource } from "../suite/load.ts";
import type { LoadOptions, Suite } from "../suite/suite.ts";
import { warn } from "./print.ts";
import { CONFIG_NAMES, openConfig } from "./subjects.ts";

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

/** A suite that a command only looks at. Without `--root`, the config in this folder may say where its data lies. */
export async function openToRead(name: string, options: LoadOptions): Promise<Suite> {
  const source = await sourceOf(name);
  const file = options.root === undefined ? CONFIG_NAMES.find((each) => statOf(each)) : undefined;
  const entries = file === undefined ? [] : (await openConfig(file)).suites;
  const root = options.root ?? entries.find(({ suite }) => resolve(suite) === resolve(name))?.root;
  return openSuite(source, { ...options, root }, "optional");
}
