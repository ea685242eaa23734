import { isArray, isObject, type Json, printJson, quote, valueAt } from "../../json/index.ts";
import { describePattern } from "../../judge/patterns/describe.ts";
import type { FailedPart } from "../../judge/result.ts";
import { countCodePoints, excerptStart, sharedStart } from "../../text/excerpt.ts";
import { clipped, counted, visible } from "../../text/visible.ts";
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
  if (wanted === undefined) return typeof actual === "string" ? nearMissIn(actual, expected, width) : undefined;
  return actual === undefined || wanted === actual ? undefined : valueDiff(wanted, actual, width);
}

/** Where a text parts from a choice, or from words that it must hold, if cutting both would hide that. */
function nearMissIn(text: string, expected: Json | undefined, width: number): Row[] | undefined {
  if (!isObject(expected)) return undefined;
  const { $anyOf, $contains } = expected;
  const hiddenFrom = Math.floor(width / 2);
  const labelled = (test: string, wanted: string, found: string): Row[] => [
    { label: "test", text: test },
    ...valueDiff(wanted, found, width),
  ];
  if (typeof $contains === "string" && $contains.length > hiddenFrom) {
    const start = text.indexOf($contains.slice(0, hiddenFrom));
    if (start < 0 || text.includes($contains)) return undefined;
    const test = `$contains, set against the text from its character ${countCodePoints(text.slice(0, start)) + 1}`;
    return labelled(test, $contains, text.slice(start, start + $contains.length));
  }
  if (!isArray($anyOf) || $anyOf.includes(text)) return undefined;
  const shared = (choice: string): number => sharedStart(choice, text);
  const [closest] = $anyOf.filter((choice) => typeof choice === "string").sort((a, b) => shared(b) - shared(a));
  if (closest === undefined || shared(closest) < hiddenFrom) return undefined;
  return labelled(`$anyOf, the closest of its ${counted($anyOf.length, "choice")}`, closest, text);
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
