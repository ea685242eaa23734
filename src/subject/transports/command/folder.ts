// The files in a case's folder, before and after a run. No link is ever followed.
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { byCodePoint, quote } from "../../../json/index.ts";
import { textOf } from "../../../text/bytes.ts";
import { grouped } from "../../../text/visible.ts";
import { pastLineLimit } from "../../process/launch.ts";
import { FOLDER, foldersOf, type Invocation } from "./input.ts";
import { modeOf, usualMode } from "./modes.ts";

const MOST_ENTRIES = 10_000;

/** A file's bytes, a symbolic link's target, or the type of something that has no content to read. */
export type EntryContent =
  Buffer | typeof FOLDER | { readonly link: string } | { readonly special: "fifo" | "socket" | "device" };
export type FolderListing = Map<string, { readonly content: EntryContent; readonly mode: number }>;

/** Why a folder cannot be written or listed, as a sentence. */
export class FolderFailure extends Error {}

function guarded<T>(action: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === undefined ? error : new FolderFailure(`${action} (${code}).`);
  }
}

function requireFolder(path: string, shown: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new FolderFailure(`${shown} has been removed, or replaced by a link or a file.`);
}

/** Writes what a turn gives, and notes it in the listing. An earlier turn may have left a link under one of the names. */
export function writeFiles(folder: string, { files, modes }: Invocation, listing: FolderListing): void {
  const makeFolder = (name: string): void => {
    if (!lstatSync(join(folder, name), { throwIfNoEntry: false })) {
      mkdirSync(join(folder, name));
      listing.set(name, { content: FOLDER, mode: usualMode(true) });
    }
    requireFolder(join(folder, name), `The folder ${quote(name)}`);
  };
  for (const [name, content] of files) {
    guarded(`The file ${quote(name)} cannot be written`, () => {
      foldersOf(name).forEach(makeFolder);
      if (!Buffer.isBuffer(content)) return makeFolder(name);
      rmSync(join(folder, name), { force: true });
      writeFileSync(join(folder, name), content, { flag: "wx" });
      listing.set(name, { content, mode: usualMode(false) });
    });
  }
  // The innermost first, since a folder's mode may shut out what is in it.
  for (const [name, mode] of [...modes].sort(([a], [b]) => b.length - a.length)) {
    guarded(`The mode of ${quote(name)} cannot be set`, () => {
      for (const above of foldersOf(name)) requireFolder(join(folder, above), `The folder ${quote(above)}`);
      const entry = listing.get(name);
      if (entry === undefined || lstatSync(join(folder, name)).isSymbolicLink())
        throw new FolderFailure(`The input has a mode for ${quote(name)}, which is no file or folder.`);
      chmodSync(join(folder, name), mode);
      listing.set(name, { ...entry, mode: modeOf(lstatSync(join(folder, name))) });
    });
  }
}

/** By name in order. */
export interface Changes {
  /** What is new, or has another content or mode, with null for what is gone. A new folder is implied by what is in it. */
  readonly files: readonly (readonly [string, EntryContent | null])[];
  /** Those that have changed, and those of new entries that are not the usual ones. */
  readonly modes: readonly (readonly [string, number])[];
}

/** Brings the listing up to date. `room` is the bytes that the changed entries may hold together. */
export function changesIn(folder: string, listing: FolderListing, room: number, maxLine: number): Changes {
  const before = new Map(listing);
  listing.clear();
  guarded("What the subject left in its folder cannot be read", () => list(folder, before, listing, room, maxLine));
  const filled = new Set(Array.from(listing.keys(), (name) => foldersOf(name).at(-1)));
  const files: [string, EntryContent | null][] = [];
  const modes: [string, number][] = [];
  for (const name of [...new Set([...before.keys(), ...listing.keys()])].sort(byCodePoint)) {
    const [old, entry] = [before.get(name), listing.get(name)];
    if (isDeepStrictEqual(old, entry)) continue;
    if (old || !filled.has(name)) files.push([name, entry?.content ?? null]);
    if (entry === undefined || !(entry.content === FOLDER || Buffer.isBuffer(entry.content))) continue;
    const isFolder = entry.content === FOLDER;
    const earlier = old && (old.content === FOLDER) === isFolder ? old.mode : usualMode(isFolder);
    if (entry.mode !== earlier) modes.push([name, entry.mode]);
  }
  return { files, modes };
}

function list(folder: string, before: FolderListing, listing: FolderListing, room: number, maxLine: number): void {
  let [bytesLeft, entriesLeft] = [room, MOST_ENTRIES + before.size];
  const spend = (bytes: number): void => {
    bytesLeft -= bytes;
    if (bytesLeft < 0) throw new FolderFailure(pastLineLimit({ maxLine }));
  };
  const contentOf = (name: string, stats: Stats): EntryContent => {
    const path = join(folder, name);
    if (stats.isSymbolicLink()) return { link: readlinkSync(path) };
    if (stats.isDirectory()) {
      whileReadable(path, stats, () => visit(`${name}/`));
      return FOLDER;
    }
    if (!stats.isFile()) return { special: stats.isFIFO() ? "fifo" : stats.isSocket() ? "socket" : "device" };
    const old = before.get(name);
    // A file of another size has changed, and is counted before it is read.
    const mayBeSame = Buffer.isBuffer(old?.content) && old.content.length === stats.size && old.mode === modeOf(stats);
    if (!mayBeSame) spend(stats.size);
    const bytes = whileReadable(path, stats, () => readFileSync(path));
    if (mayBeSame && !bytes.equals(old.content as Buffer)) spend(stats.size);
    return bytes;
  };
  const visit = (prefix: string): void => {
    for (const raw of readdirSync(join(folder, prefix), "buffer")) {
      const step = textOf(raw);
      if (step === undefined) throw new FolderFailure("The subject made a file whose name is not UTF-8.");
      if (--entriesLeft < 0)
        throw new FolderFailure(`The subject made more than ${grouped(MOST_ENTRIES)} files and folders.`);
      const stats = lstatSync(join(folder, prefix + step));
      listing.set(prefix + step, { content: contentOf(prefix + step, stats), mode: modeOf(stats) });
    }
  };
  requireFolder(folder, "The case's folder");
  visit("");
}

/** A mode such as 000 shuts out the runner too. */
function whileReadable<T>(path: string, stats: Stats, read: () => T): T {
  const [mode, needed] = [modeOf(stats), stats.isDirectory() ? 0o500 : 0o400];
  if ((mode & needed) === needed) return read();
  chmodSync(path, mode | needed);
  try {
    return read();
  } finally {
    chmodSync(path, mode);
  }
}
