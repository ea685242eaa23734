import * as fs from "node:fs";
import { basename, dirname, isAbsolute, relative, sep } from "node:path";
import type { ReadOptions } from "../documents/document.ts";
import { InvigilError, messageOf } from "../errors.ts";
import { watchHeap } from "../memory/heap.ts";
import { MIB } from "../settings/setting.ts";
import { SETTINGS } from "../settings/table.ts";
import { nearest } from "../text/nearest.ts";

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

/** Undefined if the path cannot be reached for any reason: a file in the way, a link loop, no permission. */
export function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A path relative to a folder, or undefined if it is outside the folder. Both are absolute and normalised. */
export function pathWithin(folder: string, path: string): string | undefined {
  if (path.startsWith(folder + sep)) return path.slice(folder.length + 1);
  const way = relative(folder, path);
  return way.split(sep)[0] === ".." || isAbsolute(way) ? undefined : way;
}

export function readBytes(file: string, options: ReadOptions = {}): Buffer {
  options.onRead?.(file);
  const size = statOf(file)?.size ?? 0;
  checkSize(file, size, options);
  watchHeap(size);
  try {
    return fs.readFileSync(file);
  } catch (error) {
    throw cannotBeRead(file, error);
  }
}

export const cannotBeRead = (file: string, error: unknown): InvigilError =>
  new InvigilError(`cannot be read: ${causeOf(error)}`, { place: { file: shownPath(file) }, hint: similarFile(file) });

/** The first bytes of a regular file. Empty if there is none, or it cannot be read. */
export function headOf(file: string, length: number): Buffer {
  const head = Buffer.alloc(length);
  let descriptor: number | undefined;
  try {
    if (statOf(file)?.isFile()) descriptor = fs.openSync(file, "r");
    return head.subarray(0, descriptor === undefined ? 0 : fs.readSync(descriptor, head));
  } catch {
    return head.subarray(0, 0);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

export function checkSize(file: string, size: number, { maxFile = SETTINGS.maxFile.default }: ReadOptions): void {
  if (size <= maxFile) return;
  const hint = "Raise it with --max-file MIB. Bulk cases load fastest from JSON or JSON Lines.";
  throw new InvigilError(`is larger than the limit of ${maxFile / MIB} MiB`, {
    place: { file: shownPath(file) },
    hint,
  });
}

export const isModule = (file: string): boolean => /\.[cm]?[jt]s$/i.test(file);

export function similarFile(file: string): string | undefined {
  try {
    const name = nearest(basename(file), fs.readdirSync(dirname(file)));
    return name === undefined || name === basename(file) ? undefined : `Did you mean "${name}"?`;
  } catch {
    return undefined;
  }
}
