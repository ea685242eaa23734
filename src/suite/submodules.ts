import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathWithin, statOf } from "../files/read.ts";

/** The empty folders that git leaves for submodules that were not fetched, in the checkout that holds `root`. */
export function emptySubmodules(root: string): string[] {
  const within = (folder: string): string[] =>
    submodulesOf(folder).flatMap((path) => (readdirSync(path).length === 0 ? [path] : within(path)));
  for (let folder = root; ; folder = dirname(folder)) {
    if (statOf(join(folder, ".gitmodules")) || statOf(join(folder, ".git")) || folder === dirname(folder))
      return within(folder).filter((path) => pathWithin(root, path) !== undefined);
  }
}

/** Read without git, which a run does not otherwise need. */
function submodulesOf(folder: string): string[] {
  const file = join(folder, ".gitmodules");
  const text = statOf(file)?.isFile() ? readFileSync(file, "utf8") : "";
  const paths = Array.from(text.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm), ([, path]) => join(folder, path as string));
  return paths.filter((path) => pathWithin(folder, path) && statOf(path) && lstatSync(path).isDirectory());
}
