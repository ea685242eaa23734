// What a checkout held when it was fetched, so that a later change to it is noticed without git.
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../json/digest.ts";
import type { Submodule } from "./git-checkout.ts";

export interface Seal {
  /** Of the files' paths and bytes. */
  readonly content: string;
  /** Of their paths, sizes and times. While it holds, the bytes need not be read. */
  readonly stats: string;
  /** Each has a seal of its own. */
  readonly submodules: readonly Submodule[];
}

/** File managers and Python leave these in any folder that they visit. */
const LITTER: ReadonlySet<string> = new Set([".DS_Store", "Thumbs.db", "__pycache__"]);

function digestOfFiles(folder: string, submodules: readonly Submodule[], describe: (file: string) => string): string {
  const below = (prefix: string): string[] =>
    readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
      const path = prefix + entry.name;
      if (LITTER.has(entry.name) || submodules.some((submodule) => submodule.path === path)) return [];
      return entry.isDirectory() ? below(`${path}/`) : `${path}\0${describe(join(folder, path))}\0`;
    });
  return sha256(below("").sort().join(""));
}

function contentOf(file: string): string {
  const stats = lstatSync(file);
  return stats.isFile() ? sha256(readFileSync(file)) : stats.isSymbolicLink() ? `link ${readlinkSync(file)}` : "other";
}

function statsOf(file: string): string {
  const { ino, size, mtimeMs, ctimeMs } = lstatSync(file);
  return [ino, size, mtimeMs, ctimeMs].join();
}

/** `known` is an earlier seal of the folder, which is returned if no file has been touched since. */
export function sealOf(folder: string, submodules: readonly Submodule[], known?: Seal): Seal {
  const stats = digestOfFiles(folder, submodules, statsOf);
  return stats === known?.stats ? known : { content: digestOfFiles(folder, submodules, contentOf), stats, submodules };
}

/** The folder's seal now, unless its files are no longer those of `seal`. */
export function renewed(seal: Seal | undefined, folder: string): Seal | undefined {
  try {
    const now = seal && sealOf(folder, seal.submodules, seal);
    return now?.content === seal?.content ? now : undefined;
  } catch {
    return undefined;
  }
}
