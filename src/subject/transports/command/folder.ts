// The files in a case's folder, before and after a run. No link is ever followed.
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { byCodePoint, quote } from "../../../json/index.ts";
import { textOf } from "../../../text/bytes.ts";
import { grouped } from "../../../text/visible.ts";
import { pastLineLimit } from "../../process/launch.ts";
import { foldersOf } from "./input.ts";

const MOST_ENTRIES = 10_000;

/** A file's bytes, a symbolic link's target, or the type of something that has no content to read. */
export type Entry = Buffer | { readonly link: string } | { readonly special: "fifo" | "socket" | "device" };
export type Listing = ReadonlyMap<string, Entry>;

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

/** An earlier turn may have left a link under one of these names. */
export function writeFiles(folder: string, files: ReadonlyMap<string, Buffer>): void {
  for (const [name, bytes] of files) {
    guarded(`The file ${quote(name)} cannot be written`, () => {
      for (const above of foldersOf(name)) {
        if (!lstatSync(join(folder, above), { throwIfNoEntry: false })) mkdirSync(join(folder, above));
        requireFolder(join(folder, above), `The folder ${quote(above)}`);
      }
      rmSync(join(folder, name), { force: true });
      writeFileSync(join(folder, name), bytes, { flag: "wx" });
    });
  }
}

/**
 * The entries that differ from `before`, by name in order, with null for one that is gone. `room` is the bytes that
 * they may hold together.
 */
export function changesIn(folder: string, before: Listing, room: number, maxLine: number): Map<string, Entry | null> {
  const changes = new Map<string, Entry | null>(Array.from(before.keys(), (name) => [name, null]));
  let [bytesLeft, entriesLeft] = [room, MOST_ENTRIES + before.size];
  const spend = (bytes: number): void => {
    bytesLeft -= bytes;
    if (bytesLeft < 0) throw new FolderFailure(pastLineLimit({ maxLine }));
  };
  const visit = (name: string): void => {
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (stats.isDirectory()) {
      pending.push(`${name}/`);
      return;
    }
    const old = before.get(name);
    // A file of another size has changed, and is counted before it is read.
    const mayBeSame = Buffer.isBuffer(old) && old.length === stats.size;
    if (!mayBeSame) spend(stats.size);
    let entry: Entry = { special: stats.isFIFO() ? "fifo" : stats.isSocket() ? "socket" : "device" };
    if (stats.isFile()) entry = readFileSync(path);
    if (stats.isSymbolicLink()) entry = { link: readlinkSync(path) };
    if (isDeepStrictEqual(entry, old)) {
      changes.delete(name);
      return;
    }
    if (mayBeSame) spend(stats.size);
    changes.set(name, entry);
  };
  const pending = [""];
  guarded("What the subject left in its folder cannot be read", () => {
    requireFolder(folder, "The case's folder");
    for (const prefix of pending) {
      for (const raw of readdirSync(join(folder, prefix), "buffer")) {
        const name = textOf(raw);
        if (name === undefined) throw new FolderFailure("The subject made a file whose name is not UTF-8.");
        if (--entriesLeft < 0)
          throw new FolderFailure(`The subject made more than ${grouped(MOST_ENTRIES)} files and folders.`);
        visit(prefix + name);
      }
    }
  });
  return new Map([...changes].sort(([a], [b]) => byCodePoint(a, b)));
}
