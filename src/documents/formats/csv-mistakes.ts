import type { TableOptions } from "../document.ts";
import { isFilled, type Row, splitRows, withoutBlanks } from "./csv-rows.ts";

export interface Mistake {
  readonly start: number;
  readonly message: string;
  readonly hint: string;
}

const SEPARATORS: Readonly<Record<string, string>> = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };

/** Enough text to tell a separator by. */
const SAMPLE = 16_384;

const filledIn = ({ cells }: Row): number => cells.filter(isFilled).length;

/** For a table that `separator` does not split as it should: another one that splits its first rows alike. */
export function findOtherSeparator(
  text: string,
  from: number,
  separator: string,
  { columns, comment }: TableOptions,
): Mistake | undefined {
  for (const [other, name] of Object.entries(SEPARATORS)) {
    const [first, second = first] =
      other === separator ? [] : withoutBlanks(splitRows(text.slice(0, SAMPLE), from, other, comment).rows);
    if (first === undefined || first.cells.length < 2 || first.cells.length < (columns?.length ?? 0)) continue;
    if (second?.cells.length !== first.cells.length) continue;
    return {
      start: first.start,
      message: `the cells are separated by ${name}, not by ${SEPARATORS[separator] ?? JSON.stringify(separator)}`,
      hint: `An import rule says so with separator: ${JSON.stringify(other)}.`,
    };
  }
  return undefined;
}

/** A first row that fills one cell, above rows that fill more. A spreadsheet pads a title with empty cells. */
export function findTitle([first, ...rest]: readonly Row[]): Mistake | undefined {
  if (first === undefined || filledIn(first) > 1 || !rest.slice(0, 10).some((row) => filledIn(row) > 1)) {
    return undefined;
  }
  const line = first.cells.find(isFilled) ?? "";
  const what = line.startsWith("```") ? "is a Markdown code fence" : "looks like a title above the table";
  return {
    start: first.start,
    message: `${JSON.stringify(line.slice(0, 60))} ${what}`,
    hint: 'Remove the line, or leave it out with "comment" and the text that it starts with.',
  };
}

/** A header typed as `a, b, c`. Its cells would all start with a space. */
export function findPadding({ start, cells }: Row, separator: string): Mistake | undefined {
  if (cells.length < 2 || !cells.slice(1).every((cell) => /^ +\S/.test(cell))) return undefined;
  return {
    start,
    message: "a space follows each separator, and would be part of each cell",
    hint: `Remove the spaces. An import rule may say separator: ${JSON.stringify(`${separator} `)} instead.`,
  };
}

/** A last row that sums up the others. */
export function findTotal(rows: readonly Row[]): Pick<Mistake, "start" | "message"> | undefined {
  const last = rows.at(-1);
  const label = last?.cells.find(isFilled)?.trim() ?? "";
  if (last === undefined || !/^(?:grand )?totals?:?$/i.test(label)) return undefined;
  return { start: last.start, message: `${JSON.stringify(label)} looks like a row of totals` };
}
