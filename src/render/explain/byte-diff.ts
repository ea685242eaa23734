import { sharedStart } from "../../text/excerpt.ts";
import { counted, grouped } from "../../text/visible.ts";
import type { Row } from "./row.ts";

/** How many bytes an excerpt has, and how many of them come before the first difference. */
const SHOWN = 16;
const BEFORE = 6;

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export const hexOf = (bytes: Uint8Array): string => Array.from(bytes, (byte) => HEX[byte]).join(" ");

/** Each in hex and as ASCII, around the offset where it differs from the one most like it. */
export function byteExcerpts(all: readonly Uint8Array[]): string[] {
  return all.map((bytes, own) => {
    if (bytes.length === 0) return "(empty)";
    const at = Math.max(0, ...all.map((other, each) => (each === own ? 0 : sharedStart(bytes, other))));
    const start = at < SHOWN - BEFORE ? 0 : at - BEFORE;
    const part = bytes.subarray(start, start + SHOWN);
    const hex = `${start > 0 ? "… " : ""}${hexOf(part)}${start + SHOWN < bytes.length ? " …" : ""}`;
    return `${hex}  |${String.fromCharCode(...part).replace(/[^ -~]/g, ".")}|  (${counted(bytes.length, "byte")})`;
  });
}

/** Shows where two different runs of bytes first differ. */
export function byteDiff(expected: Uint8Array, got: Uint8Array): Row[] {
  const at = sharedStart(expected, got);
  const [left = "", right = ""] = byteExcerpts([expected, got]);
  const byteOf = (bytes: Uint8Array): string => (at < bytes.length ? `0x${HEX[bytes[at] as number]}` : "the end");
  return [
    { label: "expected", text: left, tone: "expected" },
    { label: "got", text: right, tone: "actual" },
    { label: "differs", text: `at offset ${grouped(at)}: ${byteOf(got)} in place of ${byteOf(expected)}` },
  ];
}
