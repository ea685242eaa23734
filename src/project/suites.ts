import { resolve } from "node:path";
import { InvigilError, type Place } from "../errors.ts";
import { shownPath, similarFile, statOf } from "../files/read.ts";
import { PRESET_NAMES, preset } from "../presets/table.ts";
import type { SuiteSource } from "../suite/load.ts";
import { nearest } from "../text/nearest.ts";

/** Resolves a suite's name from the command line, or from a config in `folder`. A file wins over a preset. */
export async function sourceOf(name: string, folder = ".", place?: Place): Promise<SuiteSource> {
  const path = folder === "." ? name : resolve(folder, name.replaceAll("\\", "/"));
  const found = statOf(path);
  if (found && !found.isDirectory()) return path;
  const stem = name.toLowerCase().replace(/@.*/s, "");
  if (PRESET_NAMES.includes(stem)) return preset(name);
  const close = nearest(stem, PRESET_NAMES);
  const hint =
    similarFile(path) ?? (close ? `Did you mean "${close}"?` : `The presets are ${PRESET_NAMES.join(", ")}.`);
  if (found)
    throw new InvigilError(`${shownPath(path)} is a folder, not a suite`, {
      place,
      hint: `A checkout goes after --root. ${hint}`,
    });
  throw new InvigilError(`there is no suite file or preset ${JSON.stringify(name)}`, { place, hint });
}
