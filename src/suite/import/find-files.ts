import { existsSync, readdirSync, realpathSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { causeOf, shownPath, similarFile, statOf } from "../../files/read.ts";
import { byCodePoint } from "../../json/index.ts";
import { globMatcher } from "../../text/glob.ts";
import type { LeftOut } from "../left-out.ts";
import { resolveInside } from "../source.ts";
import type { ImportRule } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";

/** The fields of a file that come from its path, and need no reading. */
export type FileNames = {
  readonly path: string;
  readonly dir: string;
  readonly name: string;
  readonly stem: string;
  readonly folders: readonly string[];
  readonly slug: string;
};

export const normalPath = (path: string): string => posix.normalize(path.replaceAll("\\", "/"));

/** The first `depth` folders are left out of `folders` and `slug`. `ending` is the glob after its last star. */
export function namesOf(path: string, depth = 0, ending = ""): FileNames {
  const { dir, base: name, name: short } = posix.parse(path);
  const stem = /^[._-]/.test(ending) && name !== ending ? name.slice(0, -ending.length) : short;
  const folders = path.split("/").slice(depth, -1);
  return { path, dir: dir || ".", name, stem, folders, slug: [...folders, stem].join("/") };
}

/** Finds a rule's files, sorted by code point. */
export function findFiles(
  root: string,
  rule: Pick<ImportRule, "files" | "exclude">,
  site: RulePath,
  leftOut: LeftOut,
): FileNames[] {
  if (!statOf(root)?.isDirectory()) {
    throw site.error(`the root ${shownPath(root)} is not a folder`, "--root names the folder of the suite's checkout.");
  }
  const globs = site.below("files").items(rule.files);
  const fixed = globs.map(([glob]) => fixedFolders(normalPath(glob)));
  const [first = []] = fixed;
  const fork = first.findIndex((folder, at) => fixed.some((other) => other[at] !== folder));
  const found = new Map<string, FileNames>();
  const inOtherCase: string[] = [];
  const excludes = site
    .below("exclude")
    .items(rule.exclude)
    .map(([glob]) => globMatcher(normalPath(glob)));
  const isWanted = (path: string): boolean => !excludes.some((matches) => matches(path));
  for (const [written, at] of globs) {
    const glob = normalPath(written);
    if (isAbsolute(glob) || glob.split("/")[0] === "..") {
      throw at.error(`${JSON.stringify(written)} lies outside the suite's folder`, "Name its folder with --root.");
    }
    const submodules: string[] = [];
    const inAnyCase = findIgnoringCase(root, glob, at, (empty) => {
      if (isWanted(posix.join(empty, posix.basename(glob))))
        submodules.push(...leftOut.noteSubmodules(join(root, empty)));
    });
    const matches = globMatcher(glob);
    const paths = inAnyCase.filter(matches);
    const missed = inAnyCase.filter((path) => !matches(path)).sort(byCodePoint);
    const otherCase =
      missed[0] && `${JSON.stringify(missed[0])} differs from ${JSON.stringify(written)} only in letter case.`;
    inOtherCase.push(...missed);
    const unfetched = submodules[0] && `The git submodule ${shownPath(submodules[0])} is not checked out.`;
    if (paths.length === 0) {
      throw at.error(
        `no file matches ${JSON.stringify(written)} under ${shownPath(root)}`,
        otherCase ?? unfetched ?? hintFor(root, glob),
      );
    }
    const ending = /\*([^*/]*)$/.exec(glob)?.[1];
    for (const path of paths) found.set(path, namesOf(path, fork < 0 ? first.length : fork, ending));
  }
  for (const path of inOtherCase.filter((path) => !found.has(path) && isWanted(path)))
    leftOut.add("file", "for differing from a glob in letter case", { file: join(root, path) });
  return [...found.values()].filter(({ path }) => isWanted(path)).sort((a, b) => byCodePoint(a.path, b.path));
}

const fixedFolders = (glob: string): string[] => glob.replace(/\*.*/s, "").split("/").slice(0, -1);

/** Ignores letter case. Glob libraries won't do: they hide unreadable folders, and typos in one arm of `{a,b}`. */
function findIgnoringCase(root: string, glob: string, site: RulePath, onEmpty: (folder: string) => void): string[] {
  const steps = glob.split("/");
  const stepMatchers = steps.map(caselessMatcher);
  const globstarAt = steps.findIndex((step) => step.includes("**"));
  const matches = caselessMatcher(glob);

  const below = (folder: string, ancestors: readonly string[]): string[] => {
    const real = resolveInside(root, folder, site.refuse);
    if (ancestors.includes(real)) return [];
    const depth = ancestors.length;
    const anyDepth = globstarAt >= 0 && depth >= globstarAt;
    const entries = readdirSync(real, { withFileTypes: true });
    if (entries.length === 0) onEmpty(folder);
    return entries.flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      // Skip hidden files, unless the glob names the leading dot.
      const isNamed = steps.some((step, at) => step.startsWith(".") && stepMatchers[at]?.(entry.name));
      if ((entry.name.startsWith(".") && !isNamed) || !(anyDepth || stepMatchers[depth]?.(entry.name))) return [];
      const found = entry.isSymbolicLink() ? statOf(join(real, entry.name)) : entry;
      if (found?.isDirectory()) return anyDepth || depth < steps.length - 1 ? below(path, [...ancestors, real]) : [];
      // Keep a broken link, so that reading it reports an error.
      return matches(path) && (found === undefined || found.isFile()) ? [path] : [];
    });
  };
  try {
    return below(".", []);
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    if (path === undefined) throw error;
    throw site.error(`${shownPath(path)} cannot be read: ${causeOf(error)}`);
  }
}

function caselessMatcher(glob: string): (path: string) => boolean {
  const matches = globMatcher(glob.toLowerCase());
  return (path) => matches(path.toLowerCase());
}

function hintFor(root: string, glob: string): string {
  if (/[?[{]/.test(glob)) return "Only * and ** are special. For alternatives, write a list of globs.";
  const fixed = glob.includes("*") ? fixedFolders(glob) : glob.split("/");
  const missing = fixed.findIndex((_, at) => !existsSync(join(root, ...fixed.slice(0, at + 1))));
  const real = realpathSync(root);
  const neighbours = missing === 0 ? ["..", "../..", ...readdirSync(root)].map((way) => join(real, way)) : [];
  const better = neighbours.filter((folder) => existsSync(join(folder, ...fixed)));
  const flags = better.slice(0, 5).map((folder) => `--root ${shownPath(folder)}`);
  if (flags.length > 0) return `Did you mean ${flags.join(" or ")}?`;
  if (missing < 0) {
    const last = glob.split("/").at(-1) as string;
    if (existsSync(join(root, glob))) return `That is a folder. Its files are "${posix.join(glob, "**")}".`;
    if (!glob.includes("**")) return `--root names the suite's checkout. To look in folders too, write "**/${last}".`;
  }
  const near = missing < 0 ? undefined : similarFile(join(root, ...fixed.slice(0, missing + 1)));
  return `--root names the suite's checkout, which should hold such files.${near ? ` ${near}` : ""}`;
}
