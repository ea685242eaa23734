import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { InvigilError, messageOf } from "../errors.ts";
import { nearest } from "../text/nearest.ts";

export const MIB = 1024 * 1024;
export const DEFAULT_MAX_FILE = 128 * MIB;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "a part of the path is not a folder",
  EEXIST: "a part of the path is not a folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
};

export const causeOf = (error: unknown): string =>
  CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);

/** A path as the user would type it here. */
export function shownPath(path: string): string {
  if (!isAbsolute(path)) return path;
  const near = relative(".", path) || ".";
  return near.length < path.length ? near : path;
}

/** Undefined for a path that leads nowhere, whatever the cause: a file on the way, a loop of links, no permission. */
export function statOf(path: string): fs.Stats | undefined {
  return fs.existsSync(path) ? fs.statSync(path) : undefined;
}

/** The way down from a folder to a path, or undefined if it lies outside. Both are absolute and normalised. */
export function wayDown(folder: string, path: string): string | undefined {
  if (path.startsWith(folder + sep)) return path.slice(folder.length + 1);
  const way = relative(folder, path);
  return way.split(sep)[0] === ".." || isAbsolute(way) ? undefined : way;
}

const read = new Set<string>();
/** Every file that has been read so far, as it was named. No output may replace one. */
export const filesRead: ReadonlySet<string> = read;

export function readBytes(file: string, maxFile: number = DEFAULT_MAX_FILE): Buffer {
  const place = { file: shownPath(file) };
  read.add(file);
  try {
    if (fs.statSync(file).size <= maxFile) return fs.readFileSync(file);
  } catch (error) {
    throw new InvigilError(`cannot be read: ${causeOf(error)}`, { place, hint: similarFile(file) });
  }
  throw new InvigilError(`is larger than the limit of ${maxFile / MIB} MiB`, {
    place,
    hint: "Raise it with --max-file MIB. Bulk cases load fastest from JSON or JSON Lines.",
  });
}

/** A document's text: UTF-8, or UTF-16 with a byte-order mark. The mark is dropped. */
export function readText(file: string, maxFile?: number): string {
  const bytes = readBytes(file, maxFile);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  let text: string | undefined;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {}
  // UTF-16 without its mark decodes as UTF-8 full of NULs.
  if (text !== undefined && !text.slice(0, 4).includes("\0")) return text;
  const lossy = new TextDecoder(encoding).decode(bytes);
  const line = lossy.slice(0, Math.max(0, lossy.indexOf("\ufffd"))).split("\n").length;
  throw new InvigilError("is not UTF-8 text", { place: { file: shownPath(file), line }, hint: "Save it as UTF-8." });
}

/** Replaces a file in one step, so that a reader, or a run that is cut off, never sees half of it. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  let draft: string | undefined;
  try {
    fs.mkdirSync(dirname(file), { recursive: true });
    const old = statOf(file);
    if (old && !old.isFile()) {
      // A device or a pipe, such as /dev/stdout, must not be replaced.
      fs.writeFileSync(file, content);
      return;
    }
    const target = old ? fs.realpathSync(file) : file;
    draft = join(dirname(target), `.invigil-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    fs.writeFileSync(draft, content, { mode: old?.mode, flag: "wx" });
    fs.renameSync(draft, target);
  } catch (error) {
    if (draft !== undefined) fs.rmSync(draft, { force: true });
    throw new InvigilError(`cannot be written: ${causeOf(error)}`, { place: { file: shownPath(file) } });
  }
}

export function similarFile(file: string): string | undefined {
  try {
    const name = nearest(basename(file), fs.readdirSync(dirname(file)));
    return name === undefined || name === basename(file) ? undefined : `Did you mean "${name}"?`;
  } catch {
    return undefined;
  }
}
