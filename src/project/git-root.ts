import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
} from "node:fs";
import { join, relative } from "node:path";
import { isInvigilError } from "../errors.ts";
import { cacheFolder } from "../files/folders.ts";
import { pathWithin, statOf } from "../files/read.ts";
import { writeAtomically } from "../files/write-atomically.ts";
import { sha256 } from "../json/digest.ts";
import { removeAfterDeath } from "../subject/process/reaper.ts";
import type { GitRoot } from "./config-file.ts";
import { checkOut, type GitSource, inCache, shownUrl, submoduleSource } from "./git-checkout.ts";
import { renewed, type Seal, sealOf } from "./git-seal.ts";

interface FetchOptions {
  readonly signal: AbortSignal | undefined;
  readonly notice: ((message: string) => void) | undefined;
}

/** The folder that holds a commit's files and its submodules', fetched unless the cache has them unchanged. */
export async function fetchRoot(root: GitRoot, options: FetchOptions): Promise<string> {
  const folder = join(cacheFolder(), "git", `${root.commit}-${sha256(root.git).slice(0, 8)}`);
  await fill(folder, root, options);
  return folder;
}

async function fill(folder: string, source: GitSource, options: FetchOptions): Promise<void> {
  const stored = readSeal(folder);
  const seal = renewed(stored, folder) ?? (await fetchInto(folder, source, options));
  if (seal !== stored) storeSeal(folder, seal);
  for (const submodule of seal.submodules) {
    const inner = join(folder, submodule.path);
    inCache(source, () => mkdirSync(inner, { recursive: true }));
    // Where names ignore letter case, a link of the commit can take a submodule's place.
    if (!pathWithin(realpathSync(folder), realpathSync(inner))) continue;
    try {
      await fill(inner, submoduleSource(submodule, source), options);
    } catch (error) {
      // The suite may not need it. If it looks into the empty folder, its report says so.
      if (!isInvigilError(error) || hasFiles(inner)) throw error;
      options.notice?.(`The submodule ${submodule.path} stays empty: ${error.message}`);
    }
  }
}

const hasFiles = (folder: string): boolean => Boolean(statOf(folder)?.isDirectory() && readdirSync(folder).length > 0);

async function fetchInto(folder: string, source: GitSource, { signal, notice }: FetchOptions): Promise<Seal> {
  const cache = join(cacheFolder(), "git");
  const where = hasFiles(folder) ? `again, since ${folder} may have been changed` : `into ${cache}`;
  notice?.(`Fetching ${shownUrl(source)} at ${source.commit.slice(0, 8)} ${where}`);
  const draft = inCache(source, () => newFolder(cache, ".draft-"));
  const forget = removeAfterDeath(draft);
  try {
    const submodules = await checkOut(source, draft, signal);
    return inCache(source, () => {
      const files = join(draft, "files");
      const seal = sealOf(files, submodules);
      // Another run may have been first.
      const wasChanged = hasFiles(folder);
      if (renewed(seal, folder)) return seal;
      if (wasChanged) {
        const kept = join(newFolder(join(cacheFolder(), "git-changed"), `${source.commit.slice(0, 8)}-`), "files");
        renameSync(folder, kept);
        notice?.(`The changed files are kept in ${kept}`);
      }
      try {
        // The folder appears whole or not at all. Windows renames nothing onto an empty one.
        if (process.platform === "win32" && statOf(folder)) rmdirSync(folder);
        renameSync(files, folder);
      } catch (error) {
        if (!renewed(seal, folder)) throw error;
      }
      return seal;
    });
  } finally {
    rmSync(draft, { recursive: true, force: true, maxRetries: 3 });
    forget();
  }
}

function newFolder(parent: string, prefix: string): string {
  mkdirSync(parent, { recursive: true });
  return mkdtempSync(join(parent, prefix));
}

const sealFile = (folder: string): string =>
  join(cacheFolder(), "git-seals", `${sha256(relative(cacheFolder(), folder))}.json`);

function readSeal(folder: string): Seal | undefined {
  try {
    return JSON.parse(readFileSync(sealFile(folder), "utf8"));
  } catch {
    return undefined;
  }
}

/** A cache may be read-only. Without the new seal, the next run only takes longer. */
function storeSeal(folder: string, seal: Seal): void {
  try {
    writeAtomically(sealFile(folder), JSON.stringify(seal));
  } catch {}
}
