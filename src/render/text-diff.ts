import { diffArrays } from "diff";
import { quote } from "../json/print.ts";
import { clipped, inAscii, visible } from "../text/visible.ts";
import type { Row } from "./row.ts";

const BEFORE = 40;
const CONTEXT = 2;
const MOST_LINES = 24;

/** Shows where two different strings part. */
export function textDiff(expected: string, actual: string, width: number): Row[] {
  let at = 0;
  while (at < expected.length && expected[at] === actual[at]) at++;
  if (/[\ud800-\udbff]/.test(expected[at - 1] ?? "")) at--;
  const alike = expected.normalize("NFKC") === actual.normalize("NFKC");
  const show = (text: string): string => (alike ? inAscii(text) : visible(text));

  const rows =
    lineDiff(expected, actual, (line) => show(clipped(line, width)), width) ??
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
function lineDiff(expected: string, actual: string, show: (line: string) => string, width: number): Row[] | undefined {
  const [left, right] = [expected, actual].map((text) => text.split(/(?<=\n)/)) as [string[], string[]];
  if (Math.max(left.length, right.length) < 3 || [...left, ...right].some((line) => line.length > width))
    return undefined;
  const changes = diffArrays(left, right, { maxEditLength: 200 });
  if (changes === undefined) return undefined;
  const rows = changes.flatMap(({ added, removed, value }, at): Row[] => {
    const row = (line: string): Row => ({
      label: "",
      text: `${added ? "+" : removed ? "-" : " "} ${show(line)}`,
      tone: added ? "actual" : removed ? "expected" : undefined,
    });
    const head = at > 0 ? value.slice(0, CONTEXT) : [];
    const tail = at < changes.length - 1 ? value.slice(-CONTEXT) : [];
    if (added || removed || value.length <= head.length + tail.length + 1) return value.map(row);
    return [...head.map(row), { label: "", text: "  …" }, ...tail.map(row)];
  });
  const more = rows.length > MOST_LINES ? [{ label: "", text: `  … (${rows.length - MOST_LINES} more lines)` }] : [];
  return [{ label: "diff", text: "- expected, + got" }, ...rows.slice(0, MOST_LINES), ...more];
}
