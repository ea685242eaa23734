// In a monorepo, a subject may need files that lie beside its folder. They are copied only once it fails without them,
// since a repository can be far larger than the subject.
import { existsSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join, parse } from "node:path";
import { foldersUpFrom, namesIn } from "../../../files/folders.ts";
import { pathWithin } from "../../../files/read.ts";
import { quoteRegex } from "../../../text/regex.ts";
import type { Roots } from "./listing.ts";

/** How an unchanged copy of the subject failed. */
export interface CopyFailure {
  readonly passesNothing: boolean;
  /** Its errors, and its answers to the cases that it failed. */
  readonly text: string;
}

const REPOSITORY_MARKS = [".git", ".hg", "pnpm-workspace.yaml", "go.work"];
const MISSING = /\.\.[/\\]|no module|no such file|(?:not|n't) (?:be )?(?:find|found|load|resolve)|ENOENT/i;

const isRepository = (folder: string): boolean => REPOSITORY_MARKS.some((name) => existsSync(join(folder, name)));

/** The folders above this one that can be a project's, the nearest first. The home and the temporary folder cannot. */
export function projectFoldersAbove(folder: string): string[] {
  const shared = [homedir(), tmpdir()].filter((each) => existsSync(each)).map((each) => realpathSync(each));
  return foldersUpFrom(folder)
    .slice(1, -1)
    .filter((above) => shared.every((each) => pathWithin(above, each) === undefined));
}

/** What lies beside a folder and is named in a text as a path or a Python module. Its parent may be a folder of private files. */
function namedBeside(folder: string, text: string): string[] {
  const parent = dirname(folder);
  if (projectFoldersAbove(folder)[0] !== parent) return [];
  const before = `(?:\\.\\.|${quoteRegex(basename(parent))})[/\\\\]+|module named '`;
  // A module is named without its extension.
  const pattern = (name: string): string =>
    `${quoteRegex(name)}(?![\\p{L}\\p{N}_.-])|${quoteRegex(parse(name).name)}['"]`;
  const isNamed = (name: string): boolean => new RegExp(`(?:${before})(?:${pattern(name)})`, "u").test(text);
  return namesIn(parent)
    .filter((name) => name !== "node_modules" && isNamed(name))
    .map((name) => join(parent, name));
}

/** More to copy, if that may mend the failure: the repository, or without one what the failure names. */
export function widerFolders(roots: Roots, { passesNothing, text }: CopyFailure): Roots | undefined {
  const [root] = roots;
  const outside = (folder: string): string[] => roots.filter((each) => pathWithin(folder, each) === undefined);
  const repository = isRepository(root) ? undefined : projectFoldersAbove(root).find(isRepository);
  if (repository !== undefined)
    return passesNothing || MISSING.test(text) ? [repository, ...outside(repository)] : undefined;
  const more = MISSING.test(text) ? namedBeside(root, text).filter((path) => !roots.includes(path)) : [];
  return more.length > 0 ? [...roots, ...more] : undefined;
}
