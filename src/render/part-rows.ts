import { isObject, type Json, printJson, quote, valueAt } from "../json/index.ts";
import { describePattern } from "../judge/patterns/describe.ts";
import type { FailedPart } from "../report/report.ts";
import { excerptStart } from "../text/excerpt.ts";
import { clipped, counted, visible } from "../text/visible.ts";
import type { Row } from "./row.ts";
import { valueDiff } from "./value-diff.ts";

/** A part that broke a pattern. `got` stands in place of what the part holds. */
export function partRows(at: string, part: FailedPart, width: number, got?: string): Row[] {
  const row = (label: string, text: string | undefined, tone?: Row["tone"]): Row[] =>
    text ? [{ label, text: visible(clipped(text, width)), tone }] : [];
  const { expected, raw } = part;
  const sides = (got === undefined && differenceIn(part, width)) || [
    ...row("expected", expected === undefined ? undefined : describePattern(expected), "expected"),
    ...row("got", got ?? describeActual(part, width), "actual"),
  ];
  return [...row("at", at), ...sides, ...row("raw", raw === undefined ? undefined : printJson(raw))];
}

/** The rows of at most `most` parts, and a count of the others. */
export function firstParts(parts: readonly FailedPart[], most: number, rowsOf: (part: FailedPart) => Row[]): Row[] {
  const shown = parts.slice(0, most);
  const left = parts.reduce((sum, { moreParts = 0 }) => sum + 1 + moreParts, -shown.length);
  return [...shown.flatMap(rowsOf), ...(left > 0 ? [{ label: "", text: `… and ${counted(left, "more part")}` }] : [])];
}

/** Undefined unless the pattern asked for one value there, and something else came. */
function differenceIn({ expected, actual }: FailedPart, width: number): Row[] | undefined {
  const wanted = isObject(expected) ? expected.$equals : expected;
  if (wanted === undefined || actual === undefined || wanted === actual) return undefined;
  return valueDiff(wanted, actual, width);
}

function describeActual({ expected, actual, length, withheld }: FailedPart, width: number): string | undefined {
  if (length !== undefined) return `a length of ${length}`;
  if (withheld) return undefined;
  if (actual === undefined) return "(absent)";
  return aroundForbidden(actual, valueAt(expected, ["$not", "$contains"]), width) ?? printJson(actual);
}

/** A long text from just before the words that it must not hold. */
function aroundForbidden(text: Json, forbidden: Json | undefined, width: number): string | undefined {
  if (typeof text !== "string" || typeof forbidden !== "string") return undefined;
  const start = excerptStart(text, text.indexOf(forbidden), width);
  return start > 0 ? `…${quote(text.slice(start, start + width))}` : undefined;
}
