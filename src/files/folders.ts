import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { cannotBeRead, statOf } from "./read.ts";

/** Sorted. Empty if there is no such folder, or it cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** Sorted, and without the hidden ones. For a folder of inputs, which must not pass for an empty one if it cannot be read. */
export function inputNamesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith("."))
      .sort();
  } catch (error) {
    throw cannotBeRead(folder, error);
  }
}

/** The paths from a folder to its files, with slashes. Hidden names and `skipped` are left out, and links to folders too. */
export function filesUnder(folder: string, depth = Infinity, skipped?: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const { name } = entry;
    if (name.startsWith(".") || name === skipped) return [];
    if (!entry.isDirectory()) return statOf(join(folder, name))?.isFile() ? [name] : [];
    return depth > 1 ? filesUnder(join(folder, name), depth - 1, skipped).map((path) => `${name}/${path}`) : [];
  });
}

/** The folder itself, and then each one that holds it. */
export const foldersUpFrom = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];

/** The folder for what is fetched: `INVIGIL_CACHE`, or else the usual place on this system. */
export function cacheFolder(): string {
  const { INVIGIL_CACHE: own, XDG_CACHE_HOME: xdg, LOCALAPPDATA: local } = process.env;
  if (own) return resolve(own);
  if (xdg && isAbsolute(xdg)) return join(xdg, "invigil");
  if (process.platform === "win32" && local) return join(local, "invigil", "Cache");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "invigil");
}
