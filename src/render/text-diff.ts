import { quote } from "../json/index.ts";
import { foldUnchanged, lineDiff, linesOf } from "../text/line-diff.ts";
import { clipped, inAscii, visible } from "../text/visible.ts";
import type { Row } from "./row.ts";

const BEFORE = 40;
const CONTEXT = 2;
const MAX_LINES = 24;
const SIDES = { both: [" ", undefined], expected: ["-", "expected"], got: ["+", "actual"] } as const;

/** Shows where two strings first differ. */
export function textDiff(expected: string, actual: string, width: number): Row[] {
  let at = 0;
  while (at < expected.length && expected[at] === actual[at]) at++;
  if (/[\ud800-\udbff]/.test(expected[at - 1] ?? "")) at--;
  const alike = expected.normalize("NFKC") === actual.normalize("NFKC");
  const show = (text: string): string => (alike ? inAscii(text) : visible(text));

  const rows =
    diffRows(expected, actual, (line) => show(clipped(line, width)), width) ??
    windows(expected, actual, at, show, width);
  const points = [expected, actual].map((text) => text.codePointAt(at));
  // Letters of two scripts can be drawn the same.
  if (points.some((point) => point !== undefined && point >= 0x7f)) {
    const [wanted, got] = points.map((point) =>
      point === undefined ? "the end" : `U+${point.toString(16).toUpperCase().padStart(4, "0")}`,
    );
    rows.push({
      label: "",
      text: `at character ${[...expected.slice(0, at)].length + 1}: ${got} in place of ${wanted}`,
    });
  }
  return rows;
}

function windows(expected: string, actual: string, at: number, show: (text: string) => string, width: number): Row[] {
  const start = at > width - BEFORE ? at - BEFORE : 0;
  const part = (text: string): string => (start > 0 ? "…" : "") + show(quote(clipped(text.slice(start), width)));
  return [
    { label: "expected", text: part(expected), tone: "expected" },
    { label: "got", text: part(actual), tone: "actual" },
  ];
}

/** Undefined where the texts are too short, or too far apart, for lines to help. */
function diffRows(expected: string, actual: string, show: (line: string) => string, width: number): Row[] | undefined {
  const sides = [expected, actual].map(linesOf);
  if (sides.every(({ length }) => length < 3) || sides.flat().some((line) => line.length > width)) return undefined;
  const { lines, isAligned } = lineDiff(expected, actual);
  if (!isAligned) return undefined;
  const rows = foldUnchanged(lines, CONTEXT, 1).map((line): Row => {
    if (typeof line === "number") return { label: "", text: "  …" };
    const [sign, tone] = SIDES[line.side];
    return { label: "", text: `${sign} ${show(line.spans.map(({ text }) => text).join(""))}`, tone };
  });
  const more = rows.length > MAX_LINES ? [{ label: "", text: `  … (${rows.length - MAX_LINES} more lines)` }] : [];
  return [{ label: "diff", text: "- expected, + got" }, ...rows.slice(0, MAX_LINES), ...more];
}
