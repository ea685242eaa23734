import { resolve } from "node:path";
import { shownPath, similarFile, statOf } from "../documents/files.ts";
import { nearest } from "../documents/nearest.ts";
import { InvigilError, type Place } from "../json/error.ts";
import { load, type SuiteSource } from "../suite/load.ts";
import type { LoadOptions, Suite } from "../suite/suite.ts";
import { warn } from "./print.ts";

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
