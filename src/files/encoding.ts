// A document's text is UTF-8, or UTF-16 with a byte-order mark. The mark is not part of the text.
import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InvigilError } from "../errors.ts";
import { headOf, shownPath } from "./read.ts";

export const decoderFor = (start: Buffer, fatal = true): InstanceType<typeof TextDecoder> =>
  new TextDecoder(getBOMEncoding(start) ?? "utf-8", { fatal });

export function decode(file: string, bytes: Buffer): string {
  try {
    return decoderFor(bytes).decode(bytes);
  } catch {
    throw notText(file, bytes);
  }
}

/** The text of a file's first bytes, for recognising a file that may be damaged, or may not be text at all. */
export function textOfHead(file: string, length: number): string {
  const bytes = headOf(file, length);
  return decoderFor(bytes, false).decode(bytes);
}

/** With the byte-order mark, and so the encoding, of the `original`. */
export function encodeLike(original: Buffer | undefined, text: string): Buffer {
  const encoding = original && getBOMEncoding(original);
  const bytes = Buffer.from(encoding ? `\ufeff${text}` : text, encoding?.startsWith("utf-16") ? "utf16le" : "utf8");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** `bytes` are the file's from its start, and give the line. */
export function notText(file: string, bytes: Buffer): InvigilError {
  let [line, start] = [1, 0];
  for (let end = bytes.indexOf(0x0a); end !== -1 && isUtf8(bytes.subarray(start, end)); line++)
    [start, end] = [end + 1, bytes.indexOf(0x0a, end + 1)];
  const place = { file: shownPath(file), line: bytes.length > 0 ? line : undefined };
  return new InvigilError("is not UTF-8 text", { place, hint: "Save it as UTF-8." });
}
