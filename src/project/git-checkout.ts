import { mkdirSync, writeFileSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { InvigilError } from "../errors.ts";
import { cacheFolder } from "../files/folders.ts";
import { causeOf } from "../files/read.ts";
import { Child } from "../subject/process/child.ts";
import { launchOf } from "../subject/process/launch.ts";
import type { GitRoot } from "./config-file.ts";

export interface Submodule {
  readonly path: string;
  /** As `.gitmodules` has it, so it may be relative. */
  readonly url: string;
  readonly commit: string;
}

export interface GitSource extends GitRoot {
  /** A remote repository chose this URL, so git must not read a path of this machine for it. */
  readonly isUntrusted?: boolean;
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

/** A URL may hold a password or a token. */
export const shownUrl = ({ git }: GitRoot): string => git.replace(/(?<=:\/\/)[^/]*@/, "");

export function inCache<T>({ place }: GitRoot, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const hint = "INVIGIL_CACHE names another folder.";
    throw new InvigilError(`the cache ${cacheFolder()} cannot be written: ${causeOf(error)}`, { place: place(), hint });
  }
}

/** Writes a commit's files to the folder `files` in `draft`, and returns its submodules. */
export async function checkOut(root: GitSource, draft: string, signal: AbortSignal | undefined): Promise<Submodule[]> {
  const { git: url, commit } = root;
  const refuse = (cause: string): never => {
    const hint = "--root PATH takes a checkout of your own.";
    throw new InvigilError(`${shownUrl(root)} cannot be fetched: ${cause}`, { place: root.place(), hint });
  };
  const own = {
    // No prompt can be answered, since the process has no terminal.
    GIT_TERMINAL_PROMPT: "0",
    LC_ALL: "C",
    // Unlike --object-format, this is harmless to a git that knows only SHA-1.
    GIT_DEFAULT_HASH: commit.length === 64 ? "sha256" : "sha1",
    ...(root.isUntrusted && { GIT_PROTOCOL_FROM_USER: "0" }),
  };
  let stdout: Buffer[] = [];
  /** Undefined if git succeeds, and otherwise what it said. */
  const attempt = async (...words: string[]): Promise<string | undefined> => {
    const command = ["git", ...SETTINGS.flatMap((setting) => ["-c", setting]), "--git-dir=repository", ...words];
    const launch = launchOf({ command, cwd: draft, env: own }, {}, { signal });
    const env = Object.fromEntries(Object.entries(launch.env).filter(([name]) => !OF_ANOTHER_REPOSITORY.test(name)));
    stdout = [];
    const child = new Child({ ...launch, env }, (chunk) => stdout.push(Buffer.from(chunk)));
    child.endInput();
    const { status, failure } = await child.ended;
    signal?.throwIfAborted();
    if (failure) refuse(failure.message);
    return status === 0 ? undefined : child.withStderr("git failed").replaceAll(url, shownUrl(root));
  };
  const git = async (...words: string[]): Promise<string> => {
    const complaint = await attempt(...words);
    if (complaint !== undefined) refuse(complaint);
    return Buffer.concat(stdout).toString();
  };

  await git("init", "--quiet", "--bare", "--template=");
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
  if (await attempt("config", "-z", "--list", "--no-includes", `--blob=${commit}:.gitmodules`)) return [];
  const settings = Buffer.concat(stdout).toString();
  return submodulesIn(await git("ls-tree", "-r", "-z", "--full-tree", commit), settings);
}

/** `tree` is what `ls-tree -z` prints, and `settings` what `config -z --list` prints of `.gitmodules`. */
function submodulesIn(tree: string, settings: string): Submodule[] {
  const links = tree.matchAll(/(?:^|\0)160000 commit (\w+)\t([^\0]+)/g);
  const commits = new Map(Array.from(links, ([, commit, path]) => [path, commit]));
  const values = new Map(settings.split("\0").map((entry) => entry.split("\n", 2) as [string, string]));
  return [...values].flatMap(([key, path]) => {
    const section = /^(submodule\..+)\.path$/.exec(key)?.[1];
    const [url, commit] = [values.get(`${section}.url`), commits.get(path)];
    return url && commit && values.get(`${section}.update`) !== "none" ? [{ path, url, commit }] : [];
  });
}

export function submoduleSource({ url, commit }: Submodule, parent: GitSource): GitSource {
  const isLocal = isAbsolute(parent.git) || parent.git.startsWith("file:");
  return { git: urlFrom(parent.git, url), commit, place: parent.place, isUntrusted: !isLocal };
}

/** As git reads a submodule's URL, each `../` takes a step off the parent's, which may be `host:path`. */
function urlFrom(base: string, url: string): string {
  if (!/^\.\.?\//.test(url)) return url;
  if (isAbsolute(base)) return resolve(base, url);
  const [steps = ""] = /^(?:\.\.?\/)+/.exec(url) ?? [];
  const ups = steps.split("/").filter((step) => step === "..");
  return ups.reduce((folder) => folder.replace(/[^/:]*\/$/, ""), base.replace(/\/*$/, "/")) + url.slice(steps.length);
}
