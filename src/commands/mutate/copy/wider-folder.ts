// In a monorepo, a subject may need files that lie beside its folder. They are copied only once it fails without them,
// since a repository can be far larger than the subject.
import { existsSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { foldersUpFrom, namesIn } from "../../../files/folders.ts";
import { pathWithin } from "../../../files/read.ts";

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

/** The folder whose copy may mend the failure: the repository, or else the parent if the failure names something in it. */
export function widerFolder(root: string, { passesNothing, text }: CopyFailure): string | undefined {
  const above = projectFoldersAbove(root);
  const repository = above.find(isRepository);
  if (repository !== undefined) return passesNothing || MISSING.test(text) ? repository : undefined;
  const [parent] = above;
  if (parent === undefined || !MISSING.test(text)) return undefined;
  const stem = (name: string): string => name.replace(/\.\w+$/, "");
  const words = new Set(text.split(/[^\p{L}\p{N}_.-]+/u).flatMap((word) => [word, ...word.split(".")]));
  const isNamed = (name: string): boolean => words.has(name) || (stem(name) !== "" && words.has(stem(name)));
  return namesIn(parent).some((name) => name !== basename(root) && name !== "node_modules" && isNamed(name))
    ? parent
    : undefined;
}
