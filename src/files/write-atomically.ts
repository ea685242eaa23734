import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { InvigilError } from "../errors.ts";
import { destinationOf, isStream, standardStreamAt } from "./destination.ts";
import { causeOf, shownPath, statOf } from "./read.ts";

/** A generator gives a text that may be too long for one string. */
export type FileContent = string | Uint8Array | Generator<string>;

interface WriteOptions {
  readonly keepHardLinks?: boolean;
  /** The file that was there, if it has been removed since. */
  readonly like?: fs.Stats | undefined;
}

export const cannotBeWritten = (file: string, cause: string): InvigilError =>
  new InvigilError(`cannot be written: ${cause}`, { place: { file: shownPath(file) } });

/**
 * Replaces a file in one step, so that a reader, or a run that is cut off, never sees half of it. Its mode, its owner
 * and symbolic links to it stay. A stream is added to.
 *
 * Hard links stay only on request: a copy of earlier reports made with `cp -l` must not change with the next run.
 */
export function writeAtomically(
  file: string,
  content: FileContent,
  { keepHardLinks = false, like }: WriteOptions = {},
): void {
  let draft: string | undefined;
  try {
    if (isStream(file)) {
      // Opening stdout again would write over what has been printed, and fails for a socket.
      const stream = standardStreamAt(file);
      if (stream) for (const chunk of chunksOf(content)) stream.write(chunk);
      else writeChunks(file, content, "a");
      return;
    }
    const target = destinationOf(file);
    const old = statOf(target) ?? like;
    fs.mkdirSync(dirname(target), { recursive: true });
    const name = join(dirname(target), `.invigil-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    draft = name;
    writeChunks(name, content, "wx", old?.mode);
    if (old) copyPermissions(old, name);
    if (keepHardLinks && old && old.nlink > 1) {
      // No rename keeps a hard link. The draft stays until this write is whole, so the text survives a failure.
      draft = undefined;
      fs.writeFileSync(target, fs.readFileSync(name));
      fs.rmSync(name);
    } else {
      fs.renameSync(name, target);
    }
  } catch (error) {
    if (draft !== undefined && statOf(draft)) fs.rmSync(draft);
    throw cannotBeWritten(file, causeOf(error));
  }
}

const chunksOf = (content: FileContent): Iterable<string | Uint8Array> =>
  typeof content === "string" || content instanceof Uint8Array ? [content] : content;

function writeChunks(file: string, content: FileContent, flag: string, mode?: number): void {
  const descriptor = fs.openSync(file, flag, mode);
  try {
    for (const chunk of chunksOf(content)) fs.writeFileSync(descriptor, chunk);
  } finally {
    fs.closeSync(descriptor);
  }
}

function copyPermissions({ uid, gid, mode }: fs.Stats, file: string): void {
  // Only root may give a file away, and some file systems have no modes. Neither is a reason to lose the content.
  try {
    fs.chownSync(file, uid, gid);
  } catch {}
  try {
    // The umask has cleared some bits of the mode that the file was created with.
    fs.chmodSync(file, mode);
  } catch {}
}
