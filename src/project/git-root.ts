import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { causeOf, statOf } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";
import { sha256 } from "../json/digest.ts";
import { Child } from "../subject/process/child.ts";
import { launchOf } from "../subject/process/launch.ts";
import { removeAfterDeath } from "../subject/process/reaper.ts";
import { cacheFolder } from "./cache.ts";
import type { GitRoot } from "./config-file.ts";

interface FetchOptions {
  readonly signal: AbortSignal | undefined;
  readonly notice: ((message: string) => void) | undefined;
}

/** `info/attributes` outranks every other attributes file, and these are all the attributes that change a file's bytes. */
const NO_CONVERSION = "* -text -eol -crlf -ident -filter -working-tree-encoding\n";

/** The user's settings for proxies, mirrors and credentials apply. These are overridden. */
const SETTINGS: readonly string[] = [
  "core.autocrlf=false",
  "core.sparseCheckout=false",
  "core.fsmonitor=false",
  "core.hooksPath=no-hooks",
  "core.longpaths=true",
  ...(process.platform === "win32" ? [] : ["core.symlinks=true"]),
  "submodule.recurse=false",
  "gc.auto=0",
  "maintenance.auto=false",
  // An ext:: URL is a command to run.
  "protocol.ext.allow=never",
  // A download that stalls for a minute fails.
  "http.lowSpeedLimit=1",
  "http.lowSpeedTime=60",
];

/** In a git hook, these name parts of the user's own repository. */
const OF_ANOTHER_REPOSITORY =
  /^GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|(?:ALTERNATE_)?OBJECT_DIRECTOR\w+|QUARANTINE_PATH|NAMESPACE|SHALLOW_FILE|GRAFT_FILE|ATTR_SOURCE)$/;

/** What git says of a server that gives only whole branches and tags. */
const NEEDS_HISTORY = /unadvertised object|not our ref|shallow/;

/** The folder that holds a commit's files, fetched unless the cache has it. */
export async function fetchRoot(root: GitRoot, options: FetchOptions): Promise<string> {
  const folder = join(cacheFolder(), "git", `${root.commit}-${sha256(root.git).slice(0, 8)}`);
  if (statOf(folder)?.isDirectory()) return folder;
  options.notice?.(`Fetching ${shownUrl(root)} at ${root.commit.slice(0, 8)} into ${dirname(folder)}`);
  const draft = inCache(root, () => {
    mkdirSync(dirname(folder), { recursive: true });
    return mkdtempSync(join(dirname(folder), ".draft-"));
  });
  const forget = removeAfterDeath(draft);
  try {
    const files = await checkOut(root, draft, options);
    // The folder appears whole or not at all. If another run was first, its files are the same.
    inCache(root, () => {
      try {
        renameSync(files, folder);
      } catch (error) {
        if (!statOf(folder)?.isDirectory()) throw error;
      }
    });
    return folder;
  } finally {
    rmSync(draft, { recursive: true, force: true, maxRetries: 3 });
    forget();
  }
}

/** A URL may hold a password or a token. */
const shownUrl = ({ git }: GitRoot): string => git.replace(/(?<=:\/\/)[^/]*@/, "");

function inCache<T>({ place }: GitRoot, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const hint = "INVIGIL_CACHE names another folder.";
    throw new InvigilError(`the cache ${cacheFolder()} cannot be written: ${causeOf(error)}`, { place: place(), hint });
  }
}

/** Returns the folder, inside `draft`, that holds the files. */
async function checkOut(root: GitRoot, draft: string, { signal }: FetchOptions): Promise<string> {
  const { git: url, commit } = root;
  const refuse = (cause: string): never => {
    const hint = "--root PATH takes a checkout of your own.";
    throw new InvigilError(`${shownUrl(root)} cannot be fetched: ${cause}`, { place: root.place(), hint });
  };
  /** Undefined if git succeeds, and otherwise what it said. */
  const attempt = async (...words: string[]): Promise<string | undefined> => {
    const command = ["git", ...SETTINGS.flatMap((setting) => ["-c", setting]), "--git-dir=repository", ...words];
    // No prompt can be answered, since the process has no terminal.
    const launch = launchOf({ command, cwd: draft, env: { GIT_TERMINAL_PROMPT: "0", LC_ALL: "C" } }, {}, { signal });
    const env = Object.fromEntries(Object.entries(launch.env).filter(([name]) => !OF_ANOTHER_REPOSITORY.test(name)));
    const child = new Child({ ...launch, env }, () => {});
    child.endInput();
    const { status, failure } = await child.ended;
    signal?.throwIfAborted();
    if (failure) refuse(failure.message);
    return status === 0 ? undefined : child.withStderr("git failed").replaceAll(url, shownUrl(root));
  };
  const git = async (...words: string[]): Promise<void> => {
    const complaint = await attempt(...words);
    if (complaint !== undefined) refuse(complaint);
  };

  await git("init", "--quiet", "--bare", "--template=", ...(commit.length === 64 ? ["--object-format=sha256"] : []));
  inCache(root, () => {
    for (const name of ["repository/info", "files"]) mkdirSync(join(draft, name), { recursive: true });
    writeFileSync(join(draft, "repository/info/attributes"), NO_CONVERSION);
  });
  const fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"];
  const complaint = await attempt(...fetch, "--depth=1", "--", url, commit);
  if (complaint !== undefined && !NEEDS_HISTORY.test(complaint)) refuse(complaint);
  if (complaint !== undefined) await git(...fetch, "--", url, "refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*");
  if (await attempt("cat-file", "-e", `${commit}^{commit}`)) refuse(`it has no commit ${commit}`);
  await git("--work-tree=files", "read-tree", "--reset", "-u", `${commit}^{commit}`);
  return join(draft, "files");
}
