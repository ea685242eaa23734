// Copies a subject's folder so that nothing which is written in the copy can reach the original.
import * as fs from "node:fs";
import { basename, dirname, join, parse, relative } from "node:path";
import { causeOf, pathWithin, shownPath, statOf } from "../../documents/files.ts";
import { InvigilError } from "../../errors.ts";

const MAX_ENTRIES = 200_000;
const MAX_GIB = 4;
const LEFT_OUT = new Set([".git", ".hg", "__pycache__"]);
/** Tools look for these in the folders above a program. */
const INHERITED = ["node_modules", ".venv", "venv", "package.json"];

/** `path` is relative to the folder. `inner` links to another such path, and `outer` to an absolute one. */
export interface Entry {
  readonly type: "folder" | "file" | "inner" | "outer";
  readonly path: string;
  readonly from: string;
}

const isEnvironment = (folder: string): boolean => fs.existsSync(join(folder, "pyvenv.cfg"));
const holdsPackages = (folder: string): boolean =>
  basename(folder) === "node_modules" || (basename(folder).startsWith("@") && holdsPackages(dirname(folder)));

/**
 * What a copy of `root` holds. A link that leads out of it is replaced by what it leads to. With `linksPackages`, which is
 * for a subject that has no build to write there, installed packages are linked unless they hold one of the `sources`.
 */
export function listFolder(root: string, sources: readonly string[], linksPackages: boolean): Entry[] {
  const entries: Entry[] = [];
  let bytes = 0;
  const add = (type: Entry["type"], path: string, from: string): void => {
    if (entries.push({ type, path, from }) <= MAX_ENTRIES && bytes <= MAX_GIB * 2 ** 30) return;
    throw new InvigilError(`${root} is too large to copy: the limit is 200,000 files and ${MAX_GIB} GiB`, {
      hint: 'Run mutate in the subject\'s own folder, or give the subject a "cwd" in the config.',
    });
  };
  const visit = (path: string, ancestors: readonly string[]): void => {
    const named = join(root, path);
    const found = statOf(named);
    if (!found || LEFT_OUT.has(basename(path)) || !(found.isFile() || found.isDirectory())) return;
    const isLink = path !== "" && fs.lstatSync(named).isSymbolicLink();
    const real = isLink || found.isDirectory() ? fs.realpathSync(named) : named;
    const inside = pathWithin(root, real);
    const isPackage = (): boolean =>
      isEnvironment(named) || (holdsPackages(dirname(named)) && !/^[.@]/.test(basename(path)));
    const holdsSource = (): boolean => sources.some((source) => pathWithin(named, source) !== undefined);
    if (isLink && inside !== undefined) {
      add("inner", path, inside);
    } else if (found.isFile()) {
      // An environment's interpreter finds its libraries through its link.
      const isInterpreter = isLink && isEnvironment(dirname(dirname(named))) && !holdsSource();
      bytes += found.size;
      add(isInterpreter ? "outer" : "file", path, real);
    } else if (linksPackages && isPackage() && !holdsSource()) {
      add("outer", path, real);
    } else if (!ancestors.some((ancestor) => pathWithin(real, ancestor) !== undefined)) {
      add("folder", path, real);
      for (const name of fs.readdirSync(real)) visit(join(path, name), [...ancestors, real]);
    }
  };
  copying(() => visit("", []));
  return entries;
}

/** Where a path's copy lies. It keeps the folders above it, in which tools look for packages. */
export const mirrored = (path: string, scratch: string): string => join(scratch, path.slice(parse(path).root.length));

export function copyFolder(root: string, entries: readonly Entry[], scratch: string): void {
  const copy = mirrored(root, scratch);
  // Windows lets anyone make a junction, but only to a folder.
  const link = (target: string, path: string, from: string): void =>
    process.platform === "win32" && statOf(from)?.isFile()
      ? fs.copyFileSync(from, path)
      : fs.symlinkSync(target, path, "junction");
  copying(() => {
    for (const { type, path, from } of entries) {
      const to = join(copy, path);
      if (type === "folder") fs.mkdirSync(to, { recursive: true });
      else if (type === "file") copyFile(from, to);
      else if (type === "outer") link(from, to, from);
      else link(relative(dirname(to), join(copy, from)) || ".", to, join(root, from));
    }
    for (let folder = root; folder !== dirname(folder); ) {
      folder = dirname(folder);
      for (const path of INHERITED.map((name) => join(folder, name))) {
        const found = fs.existsSync(mirrored(path, scratch)) ? undefined : statOf(path);
        if (found?.isFile()) fs.copyFileSync(path, mirrored(path, scratch));
        else if (found) link(path, mirrored(path, scratch), path);
      }
    }
  });
}

/** Keeps the file's times, by which a build tells that its output is out of date. */
function copyFile(from: string, to: string): void {
  const { atimeMs, mtimeMs } = fs.statSync(from);
  fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  fs.utimesSync(to, atimeMs / 1000, mtimeMs / 1000);
}

function copying(work: () => void): void {
  try {
    work();
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    throw path === undefined
      ? error
      : new InvigilError(`cannot be copied: ${causeOf(error)}`, { place: { file: shownPath(path) } });
  }
}
