// What a copy of a subject's folder holds. No link in it leads to the user's files, so nothing is written through one.

import * as fs from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { InvigilError } from "../../../errors.ts";
import { foldersUpFrom } from "../../../files/folders.ts";
import { pathWithin, statOf } from "../../../files/read.ts";
import { groupBy } from "../../../group-by.ts";
import { packageFile } from "../../../package.ts";

const MAX_ENTRIES = 200_000;
const MAX_GIB = 4;
const LEFT_OUT = new Set([".git", ".hg", "__pycache__"]);

/** What to copy. The first is the subject's folder, or holds it. */
export type Roots = readonly [string, ...string[]];

/** `path` is absolute. An `inner` link leads to the copy of `from`, and an `outer` one to that program itself. */
export interface CopiedEntry {
  readonly type: "folder" | "package" | "file" | "inner" | "outer";
  readonly path: string;
  readonly from: string;
}

export interface CopyListing {
  /** The folder, and the installed packages and manifests that its programs may load. */
  readonly trees: readonly string[];
  /** What each copy has for itself. */
  readonly own: readonly CopiedEntry[];
  /** What lies in a `package`. Only the first copy has these, and the others link to its packages. */
  readonly shared: readonly CopiedEntry[];
}

export const isEnvironment = (folder: string): boolean => fs.existsSync(join(folder, "pyvenv.cfg"));
const holdsPackages = (folder: string): boolean =>
  basename(folder) === "node_modules" || (basename(folder).startsWith("@") && holdsPackages(dirname(folder)));

export const isPackage = (folder: string): boolean =>
  (holdsPackages(dirname(folder)) && !/^[.@]/.test(basename(folder))) || isEnvironment(folder);

/** It is no part of the subject, and has all of our own tools in it. An installed Invigil is copied as any package is. */
function isCheckoutOfInvigil(path: string): boolean {
  const own = fs.realpathSync(packageFile(""));
  return !holdsPackages(dirname(own)) && (path === own || dirname(path) === join(own, "dist"));
}

/** Tools look for these in the folders above a program. An environment outside the repository is another project's. */
function inheritedBy(path: string, withEnvironments: boolean): string[] {
  let isInRepository = withEnvironments && !fs.existsSync(join(path, ".git"));
  return foldersUpFrom(path)
    .slice(1)
    .flatMap((folder) => {
      const environments = isInRepository ? [".venv", "venv"].map((name) => join(folder, name)) : [];
      isInRepository &&= !fs.existsSync(join(folder, ".git"));
      return [join(folder, "node_modules"), join(folder, "package.json"), ...environments.filter(isEnvironment)];
    });
}

/** A build may write into the packages of its folder, so with one, each copy has those for itself. */
export function listFolder(roots: Roots, sources: readonly string[], hasBuild: boolean): CopyListing {
  const isInRoot = (path: string): boolean => roots.some((root) => pathWithin(root, path) !== undefined);
  const entries = new Map<string, CopiedEntry>();
  const linked: string[] = [];
  const holdsSource = (path: string): boolean => sources.some((source) => pathWithin(path, source) !== undefined);
  const mayShare = (path: string): boolean => !holdsSource(path) && !(hasBuild && isInRoot(path));
  const size = { entries: 0, bytes: 0 };
  const count = (bytes: number): void => {
    size.bytes += bytes;
    if (++size.entries <= MAX_ENTRIES && size.bytes <= MAX_GIB * 2 ** 30) return;
    throw new InvigilError(
      `${roots.join(" with ")} is too large to copy: the limit is 200,000 files and ${MAX_GIB} GiB`,
      {
        hint: 'Run mutate in the subject\'s own folder, or give the subject a "cwd" in the config.',
      },
    );
  };

  /** Undefined for a link that is replaced by what it leads to. */
  const typeOfLink = (path: string, from: string): CopiedEntry["type"] | undefined => {
    if (isInRoot(from)) return "inner";
    if (holdsSource(path)) return undefined;
    // An environment's interpreter finds its libraries through its link.
    if (isEnvironment(dirname(dirname(path))) && statOf(from)?.isFile()) return "outer";
    if (isCheckoutOfInvigil(from)) return "outer";
    // A package finds its own dependencies from where it really lies.
    return path.split(sep).includes("node_modules") || isEnvironment(path) ? "inner" : undefined;
  };

  /** `ancestors` are the real folders on the way here, to which a link may lead back. */
  const visit = (path: string, ancestors: readonly string[], inPackage: boolean, isLinkedPackage = false): void => {
    const found = entries.has(path) || LEFT_OUT.has(basename(path)) ? undefined : statOf(path);
    if (!found || !(found.isFile() || found.isDirectory())) return;
    const isLink = fs.lstatSync(path).isSymbolicLink();
    const from = isLink || found.isDirectory() ? fs.realpathSync(path) : path;
    const type =
      (isLink && typeOfLink(path, from)) ||
      (found.isFile()
        ? "file"
        : !inPackage && (isLinkedPackage || isPackage(path)) && mayShare(path)
          ? "package"
          : "folder");
    const isFolder = type === "folder" || type === "package";
    if (isFolder && ancestors.some((ancestor) => pathWithin(from, ancestor) !== undefined)) return;
    entries.set(path, { type, path, from });
    if (!inPackage) count(type === "file" ? found.size : 0);
    if (type === "inner" && !isInRoot(from)) linked.push(from);
    if (!isFolder) return;
    // What tools have cached there may be the answers of the unchanged source.
    if (path.endsWith(join("node_modules", ".cache")) && !holdsSource(path)) return;
    for (const name of fs.readdirSync(from))
      visit(join(path, name), [...ancestors, from], inPackage || type === "package");
  };

  const trees = [...roots, ...inheritedBy(roots[0], true)];
  for (const tree of trees) visit(tree, [], false);
  for (const target of linked) {
    if (entries.has(target)) continue;
    const inherited = inheritedBy(target, false);
    trees.push(target, ...inherited);
    visit(target, [], false, basename(target) !== "node_modules");
    for (const path of inherited) visit(path, [], false);
  }
  const isInPackage = (path: string): boolean =>
    foldersUpFrom(path)
      .slice(1)
      .some((folder) => entries.get(folder)?.type === "package");
  const parts = groupBy(entries.values(), ({ path }) => isInPackage(path));
  return {
    trees: [...new Set(trees)].filter((tree) => entries.has(tree) && !isInPackage(tree)),
    own: parts.get(false) ?? [],
    shared: parts.get(true) ?? [],
  };
}
