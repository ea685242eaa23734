// Makes a copy of a subject's folder, and keeps it as it was made.

import { isUtf8 } from "node:buffer";
import * as fs from "node:fs";
import { dirname, join, parse, relative } from "node:path";
import { InvigilError } from "../../../errors.ts";
import { namesIn } from "../../../files/folders.ts";
import { causeOf, pathWithin, shownPath, statOf } from "../../../files/read.ts";
import { removeTree } from "../../../subject/process/scratch.ts";
import { quoteRegex } from "../../../text/regex.ts";
import { type CopiedEntry, type CopyListing, isEnvironment, isPackage } from "./listing.ts";

const FOLDER = "folder";

/** By path, a text that changes whenever the file does. A folder comes before what it holds. */
type Stamps = Map<string, string>;

export class FolderCopy {
  /** The subject's home, which is empty at first. */
  readonly home: string;
  /** For caches that are keyed by the source's text or time, and so may outlive a mutant. */
  readonly caches: string;
  private readonly files: string;
  private readonly listing: CopyListing;
  private readonly sources: readonly string[];
  private readonly first: FolderCopy | undefined;
  private readonly entries: ReadonlyMap<string, CopiedEntry>;
  private readonly asCopied: Map<string, string>;
  /** What each start is to find, if that is known. It is kept, since each look at a large copy is slow. */
  private beforeRun: Stamps | undefined;
  private hasRun = false;

  /** `first` is the copy that holds the packages which all share. */
  constructor(scratch: string, listing: CopyListing, sources: readonly string[], first: FolderCopy | undefined) {
    const real = fs.realpathSync(scratch);
    [this.files, this.home, this.caches] = [join(real, "files"), join(real, "home"), join(real, "caches")];
    this.listing = listing;
    this.sources = sources.map((source) => this.mirror(source));
    this.first = first;
    this.entries = new Map(listing.own.map((entry) => [this.mirror(entry.path), entry]));
    fs.mkdirSync(this.home);
    copying(() => {
      for (const tree of listing.trees) fs.mkdirSync(dirname(this.mirror(tree)), { recursive: true });
      for (const entry of first ? listing.own : [...listing.own, ...listing.shared]) this.make(entry);
    });
    this.asCopied = this.stamps();
  }

  /** Where a path's copy lies. It keeps the folders above it, in which tools look for packages. */
  mirror(path: string): string {
    return join(this.files, path.slice(parse(path).root.length));
  }

  /** Turns each path into a copied folder, in a text, into the same path in the copy. `aliases` gives more names of folders. */
  mover(aliases: Readonly<Record<string, string>> = {}): (text: string) => string {
    const names = [...Object.keys(aliases), ...this.listing.trees].map(quoteRegex).join("|");
    const pattern = new RegExp(`(?<![\\w./\\\\-])(?:${names})(?=$|[/\\\\:;"'\\s])`, "g");
    return (text) => text.replace(pattern, (path) => this.mirror(aliases[path] ?? path));
  }

  /** Call it before each start of the subject. What an earlier process left, such as a cache, would hide a mutant. */
  tidy(): void {
    this.undoRuns();
    this.beforeRun ??= this.stamps();
    this.hasRun = true;
  }

  /** Call it before a build, whose changes are to last. */
  expectChanges(): void {
    this.undoRuns();
    this.beforeRun = undefined;
  }

  /** Makes a change to one file that is to last. `write` returns the file's real path. */
  changeFile(write: () => string): void {
    this.undoRuns();
    const path = write();
    if (this.beforeRun?.has(path)) this.beforeRun.set(path, stampOf(path));
  }

  private undoRuns(): void {
    const before = this.hasRun ? this.beforeRun : undefined;
    this.hasRun = false;
    if (before === undefined) return;
    const now = this.stamps();
    const changed = Array.from(before).filter(([path, stamp]) => now.get(path) !== stamp);
    const added = Array.from(now.keys()).filter((path) => !before.has(path));
    if (changed.length > 0) this.beforeRun = undefined;
    for (const path of added) removeTree(path);
    for (const [path, stamp] of changed) {
      const entry = this.entries.get(path);
      // There is no other copy of what a build has made.
      if (stamp !== FOLDER && (entry === undefined || stamp !== this.asCopied.get(path))) continue;
      removeTree(path);
      copying(() => (stamp === FOLDER ? fs.mkdirSync(path) : this.make(entry as CopiedEntry)));
      this.asCopied.set(path, stampOf(path));
    }
  }

  private make({ type, path, from }: CopiedEntry): void {
    const to = this.mirror(path);
    if (type === "package" && this.first) link(this.first.mirror(path), to, from);
    else if (type === "package" || type === "folder") fs.mkdirSync(to, { recursive: true });
    else if (type === "outer") link(from, to, from);
    else if (type === "inner") link(relative(dirname(to), this.mirror(from)) || ".", to, from);
    else this.copyFile(from, to, isEnvironment(dirname(dirname(path))));
  }

  /** Keeps the file's times, by which a build tells that its output is out of date. */
  private copyFile(from: string, to: string, isOfEnvironment: boolean): void {
    const { atimeMs, mtimeMs, mode } = fs.statSync(from);
    const bytes = isOfEnvironment ? fs.readFileSync(from) : undefined;
    // An environment's scripts name it by its full path, so its pip would install into the user's own.
    if (bytes && isUtf8(bytes)) fs.writeFileSync(to, this.mover()(bytes.toString()), { mode });
    else fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
    fs.utimesSync(to, atimeMs / 1000, mtimeMs / 1000);
  }

  /** Installed packages are too many to look through for each mutant. */
  private stamps(): Map<string, string> {
    const stamps = new Map<string, string>();
    const visit = (path: string): void => {
      const stamp = stampOf(path);
      stamps.set(path, stamp);
      if (stamp !== FOLDER) return;
      const isInstalled = this.entries.has(path) && (this.entries.get(path)?.type === "package" || isPackage(path));
      if (isInstalled && !this.sources.some((source) => pathWithin(path, source) !== undefined)) return;
      for (const name of namesIn(path)) visit(join(path, name));
    };
    for (const top of [this.files, this.home]) visit(top);
    return stamps;
  }
}

function stampOf(path: string): string {
  try {
    const found = fs.lstatSync(path);
    return found.isDirectory() ? FOLDER : `${found.ino} ${found.size} ${found.ctimeMs}`;
  } catch {
    return "";
  }
}

/** Windows lets anyone make a junction, but only to a folder. */
function link(target: string, path: string, from: string): void {
  if (process.platform === "win32" && statOf(from)?.isFile()) fs.copyFileSync(from, path);
  else fs.symlinkSync(target, path, "junction");
}

export function copying<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    throw path === undefined
      ? error
      : new InvigilError(`cannot be copied: ${causeOf(error)}`, { place: { file: shownPath(path) } });
  }
}
