import * as fs from "node:fs";
import type { ReadOptions } from "../documents/document.ts";
import { InvigilError } from "../errors.ts";
import { MIB } from "../settings/setting.ts";
import { decoderFor, notText } from "./encoding.ts";
import { cannotBeRead, checkSize, headOf, shownPath, statOf } from "./read.ts";

/** The limit on a file that is never in memory whole. */
const DEFAULT_MAX_STREAM: number = 2048 * MIB;
/** V8 frees strings of this size cheaply. */
const CHUNK = 48 * 1024;

/** A file's text, decoded as `decode` does it, a part at a time. Throws if the file changes meanwhile. */
export function* textChunks(file: string, options: ReadOptions): Generator<string> {
  options.onRead?.(file);
  checkSize(file, statOf(file)?.size ?? 0, { maxFile: options.maxFile ?? DEFAULT_MAX_STREAM });
  const reading = (work: () => number): number => {
    try {
      return work();
    } catch (error) {
      throw cannotBeRead(file, error);
    }
  };
  const descriptor = reading(() => fs.openSync(file, "r"));
  const buffer = Buffer.allocUnsafe(CHUNK);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let offset = 0;
  try {
    const version = versionOf(descriptor);
    for (let length = -1; length !== 0; ) {
      length = reading(() => fs.readSync(descriptor, buffer));
      // What is left of a file that was cut at a line's end would be a smaller suite, which could pass.
      if (length === 0 && versionOf(descriptor) !== version) {
        const hint = "Try again when nothing is writing it.";
        throw new InvigilError("changed while it was read", { place: { file: shownPath(file) }, hint });
      }
      const bytes = buffer.subarray(0, length);
      offset += length;
      decoder ??= decoderFor(bytes);
      let text: string;
      try {
        text = decoder.decode(bytes, { stream: length > 0 });
      } catch {
        throw notText(file, headOf(file, offset));
      }
      yield text;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

function versionOf(descriptor: number): string {
  const stats = fs.fstatSync(descriptor);
  return stats.isFile() ? `${stats.size} ${stats.mtimeMs}` : "a stream";
}
