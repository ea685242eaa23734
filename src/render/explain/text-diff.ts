import { quote } from "../../json/index.ts";
import { excerptStart, firstDifferingCharacter } from "../../text/excerpt.ts";
import { foldUnchanged, lineDiff, linesOf } from "../../text/line-diff.ts";
import { clipped, grouped, inAscii, visible } from "../../text/visible.ts";
import type { Row } from "./row.ts";

const CONTEXT = 2;
const MAX_LINES = 24;
const SIDES = { both: [" ", undefined], expected: ["-", "expected"], got: ["+", "actual"] } as const;

export const EMPTY_TEXT = '"" (empty)';

/** Shows where two strings first differ. */
export function textDiff(expected: string, actual: string, width: number): Row[] {
  const at = firstDifferingCharacter(expected, actual);
  const alike = expected.normalize("NFKC") === actual.normalize("NFKC");
  const show = (text: string): string => (alike ? inAscii(text) : visible(text));
  const start = excerptStart(expected, at, width);
  const excerpt = (text: string): string =>
    text === "" ? EMPTY_TEXT : (start > 0 ? "…" : "") + show(quote(clipped(text.slice(start), width)));

  const lines = diffRows(expected, actual, show, width);
  const rows = lines ?? [
    { label: "expected", text: excerpt(expected), tone: "expected" },
    { label: "got", text: excerpt(actual), tone: "actual" },
  ];
  // Letters of two scripts can be drawn the same, and an excerpt does not tell where it was taken.
  const isUnclear = (!lines && start > 0) || [expected, actual].some((text) => text.charCodeAt(at) >= 0x7f);
  return isUnclear ? [...rows, positionRow(expected, actual)] : rows;
}

/** Names the first character in which two texts differ. */
export function positionRow(expected: string, actual: string): Row {
  const at = firstDifferingCharacter(expected, actual);
  // Beside a character that may look the same, a plain one is given by its number too.
  const isAscii = [expected, actual].every((text) => !(text.charCodeAt(at) >= 0x7f));
  const [wanted, got] = [expected, actual].map((text) => {
    const point = text.codePointAt(at);
    if (point === undefined) return "the end";
    return isAscii && point > 0x20 ? quote(text.charAt(at)) : `U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
  });
  const characters = expected.slice(0, at).replace(/[\u{10000}-\u{10ffff}]/gu, " ").length;
  return { label: "differs", text: `at character ${grouped(characters + 1)}: ${got} in place of ${wanted}` };
}

/** Undefined where the texts are too short, or too far apart, for lines to help. */
function diffRows(expected: string, actual: string, show: (line: string) => string, width: number): Row[] | undefined {
  if (expected === "" || actual === "") return undefined;
  const sides = [expected, actual].map(linesOf);
  if (sides.every(({ length }) => length < 3) || sides.flat().some((line) => line.length > width)) return undefined;
  const { lines, isAligned } = lineDiff(expected, actual);
  if (!isAligned) return undefined;
  const rows = foldUnchanged(lines, CONTEXT, 1).map((line): Row => {
    if (Array.isArray(line)) return { label: "", text: "  …" };
    const [sign, tone] = SIDES[line.side];
    return { label: "", text: `${sign} ${show(line.text)}`, tone };
  });
  const more = rows.length > MAX_LINES ? [{ label: "", text: `  … (${rows.length - MAX_LINES} more lines)` }] : [];
  return [{ label: "diff", text: "- expected, + got" }, ...rows.slice(0, MAX_LINES), ...more];
}
