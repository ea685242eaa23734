import { existsSync, readdirSync, realpathSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { causeOf, shownPath, similarFile, statOf } from "../../documents/files.ts";
import { byCodePoint } from "../../json/print.ts";
import { globMatcher } from "../../text/glob.ts";
import { confined } from "../source.ts";
import type { ImportRule } from "./rule.ts";
import type { Site } from "./site.ts";

/** What a rule may say of a file without reading it. */
export type FileNames = {
  readonly path: string;
  readonly dir: string;
  readonly name: string;
  readonly stem: string;
  readonly folders: readonly string[];
  readonly slug: string;
};

export const normalPath = (path: string): string => posix.normalize(path.replaceAll("\\", "/"));

/** `depth` folders lead to the data and say nothing of a case. `ending` is what the glob has after its last star. */
export function namesOf(path: string, depth = 0, ending = ""): FileNames {
  const { dir, base: name, name: short } = posix.parse(path);
  const stem = /^[._-]/.test(ending) && name !== ending ? name.slice(0, -ending.length) : short;
  const folders = path.split("/").slice(depth, -1);
  return { path, dir: dir || ".", name, stem, folders, slug: [...folders, stem].join("/") };
}

/** The files of a rule, by code point. */
export function findFiles(root: string, rule: ImportRule, site: Site, warn: (message: string) => void): FileNames[] {
  if (!statOf(root)?.isDirectory()) {
    throw site.error(`the root ${shownPath(root)} is not a folder`, "--root names the folder of the suite's checkout.");
  }
  const globs = site.below("files").items(rule.files);
  const fixed = globs.map(([glob]) => fixedFolders(normalPath(glob)));
  const [first = []] = fixed;
  const parting = first.findIndex((folder, at) => fixed.some((other) => other[at] !== folder));
  const found = new Map<string, FileNames>();
  const unmatched: [paths: string[], warning: string][] = [];
  for (const [written, at] of globs) {
    const glob = normalPath(written);
    if (isAbsolute(glob) || glob.split("/")[0] === "..") {
      throw at.error(`${JSON.stringify(written)} lies outside the suite's folder`, "Name its folder with --root.");
    }
    const inAnyCase = matching(root, glob, at);
    const matches = globMatcher(glob);
    const paths = inAnyCase.filter(matches);
    const missed = inAnyCase.filter((path) => !matches(path)).sort(byCodePoint);
    const otherCase =
      missed[0] && `${JSON.stringify(missed[0])} would match ${JSON.stringify(written)} but for its letter case.`;
    if (otherCase) unmatched.push([missed, at.error(`${otherCase} It is left out.`).message]);
    if (paths.length === 0) {
      throw at.error(
        `no file matches ${JSON.stringify(written)} under ${shownPath(root)}`,
        otherCase ?? hintFor(root, glob),
      );
    }
    const ending = /\*([^*/]*)$/.exec(glob)?.[1];
    for (const path of paths) found.set(path, namesOf(path, parting < 0 ? first.length : parting, ending));
  }
  for (const [paths, warning] of unmatched) if (paths.some((path) => !found.has(path))) warn(warning);
  const all = [...found.keys()].sort(byCodePoint);
  for (const [glob, at] of site.below("exclude").items(rule.exclude)) {
    const excluded = all.filter(globMatcher(normalPath(glob)));
    if (excluded.length === 0) {
      const hint = `A glob matches a whole path, such as ${JSON.stringify(all[0])}; * stops at a slash and ** doesn't.`;
      throw at.error(`${JSON.stringify(glob)} excludes no file`, hint);
    }
    for (const path of excluded) found.delete(path);
  }
  return all.flatMap((path) => found.get(path) ?? []);
}

function fixedFolders(glob: string): string[] {
  return glob.replace(/\*.*/s, "").split("/").slice(0, -1);
}

/** In any letter case. Not a glob library: those pass over a folder that cannot be read, and over a slip in one arm of `{a,b}`. */
function matching(root: string, glob: string, site: Site): string[] {
  const refuse = (message: string, hint?: string): never => {
    throw site.error(message, hint);
  };
  const steps = glob.split("/");
  const stepMatchers = steps.map(looseMatcher);
  const unbounded = steps.findIndex((step) => step.includes("**"));
  const matches = looseMatcher(glob);

  const below = (folder: string, ancestors: readonly string[]): string[] => {
    const real = confined(root, folder, refuse);
    if (ancestors.includes(real)) return [];
    const depth = ancestors.length;
    const isFree = unbounded >= 0 && depth >= unbounded;
    return readdirSync(real, { withFileTypes: true }).flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      // Hidden files are the system's own, unless the glob spells out the dot.
      const isNamed = steps.some((step, at) => step.startsWith(".") && stepMatchers[at]?.(entry.name));
      if ((entry.name.startsWith(".") && !isNamed) || !(isFree || stepMatchers[depth]?.(entry.name))) return [];
      const found = entry.isSymbolicLink() ? statOf(join(real, entry.name)) : entry;
      if (found?.isDirectory()) return isFree || depth < steps.length - 1 ? below(path, [...ancestors, real]) : [];
      // A link to nothing is kept, to be refused when it is read.
      return matches(path) && (found === undefined || found.isFile()) ? [path] : [];
    });
  };
  try {
    return below(".", []);
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    if (path === undefined) throw error;
    return refuse(`${shownPath(path)} cannot be read: ${causeOf(error)}`);
  }
}

function looseMatcher(glob: string): (path: string) => boolean {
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
  if (better.length > 0)
    return `Did you mean ${better
      .slice(0, 5)
      .map((folder) => `--root ${shownPath(folder)}`)
      .join(" or ")}?`;
  if (missing < 0) {
    const last = glob.split("/").at(-1) as string;
    if (existsSync(join(root, glob))) return `That is a folder. Its files are "${posix.join(glob, "**")}".`;
    if (!glob.includes("**")) return `--root names the suite's checkout. To look in folders too, write "**/${last}".`;
  }
  const near = missing < 0 ? undefined : similarFile(join(root, ...fixed.slice(0, missing + 1)));
  return `--root names the suite's checkout, which should hold such files.${near ? ` ${near}` : ""}`;
}
