import { dirname, resolve } from "node:path";
import { cacheFolder } from "../../../files/folders.ts";
import { isModule, pathWithin, statOf } from "../../../files/read.ts";
import { configHere, type Project } from "../../../project/project.ts";
import type { Target } from "../../../project/targets.ts";
import { codeDigest } from "../../../suite/code.ts";
import type { WatchedPaths } from "./messages.ts";

/** What a run depends on. Without `targets` it could not be loaded, and the fix may be any file near the suite or the config. */
export async function watchedPaths(
  project: Project,
  suite: string | undefined,
  targets: readonly Target[] | undefined,
): Promise<WatchedPaths> {
  const read = project.files.filesRead().map((file) => resolve(file));
  const words = new Set(targets?.flatMap(({ entry }) => entry.command.map((word) => resolve(entry.cwd ?? ".", word))));
  const loaded = read.filter((file) => !words.has(file));
  const gaps = targets?.flatMap(({ gapsFiles }) => gapsFiles) ?? [];
  const folders = targets
    ? targets.flatMap(({ suite: { root }, entry }) => [
        entry.cwd ?? ".",
        // A suite that is just one file has no data to come and go around it.
        ...(loaded.filter((file) => pathWithin(root, file) !== undefined).length > 1 ? [root] : []),
        ...(loaded.some((file) => isModule(file) && dirname(file) === root) ? [root] : []),
      ])
    : await likelyFolders(project, suite);
  const roots = await namedRoots(project, suite);
  const config = project.options.config ?? configHere();
  // A fetched commit never changes.
  const cache = resolve(cacheFolder(), "git");
  const tidy = (paths: readonly string[]): string[] =>
    [...new Set(paths.map((path) => resolve(path)))].filter((path) => pathWithin(cache, path) === undefined);
  return {
    folders: tidy([...folders, ...roots]).filter((folder) => statOf(folder)?.isDirectory() ?? true),
    files: tidy([...read, ...gaps, ...importsOf(read)]).filter((file) => statOf(file)?.isFile() ?? true),
    loaded: tidy(loaded),
    config: config && resolve(config),
  };
}

/** The roots that a flag or the config names. One may not be there yet. */
async function namedRoots(project: Project, suite: string | undefined): Promise<string[]> {
  const { command, root } = project.options;
  if (root !== undefined) return [root];
  const entries = command ? [] : await project.entriesFor(suite).catch(() => []);
  return entries.flatMap((entry) => (typeof entry.root === "string" ? entry.root : []));
}

async function likelyFolders(project: Project, suite: string | undefined): Promise<string[]> {
  const config = project.options.command ? undefined : await project.config().catch(() => undefined);
  const ofConfig = config?.suites.map((entry) => dirname(resolve(config.folder, entry.suite)));
  return [config?.folder ?? ".", dirname(suite ?? "."), ofConfig ?? []].flat();
}

/** The user's files that a suite module or an adapter in JavaScript imports, wherever they lie. */
function importsOf(files: readonly string[]): string[] {
  const found: string[] = [];
  for (const file of files) {
    if (!isModule(file) || /[\\/]node_modules[\\/]/.test(file)) continue;
    try {
      codeDigest([file], { onRead: (imported) => found.push(imported) });
    } catch {
      // The run itself reports a module that cannot be read.
    }
  }
  return found;
}
