import type { TableOptions } from "../document.ts";
import { isFilled, splitRows, type TableRow, withoutBlanks } from "./csv-rows.ts";

export interface Mistake {
  readonly start: number;
  readonly message: string;
  readonly hint: string;
}

const SEPARATORS: Readonly<Record<string, string>> = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };

/** Enough text to tell a separator by. */
const SAMPLE = 16_384;

const filledIn = ({ cells }: TableRow): number => cells.filter(isFilled).length;

/** The usual separators, other than this one, that split a table's first rows alike. */
export function otherSeparators(text: string, from: number, separator: string, options: TableOptions): string[] {
  const { columns, comment } = options;
  return Object.keys(SEPARATORS).filter((other) => {
    if (other === separator) return false;
    const [first, second = first] = withoutBlanks(splitRows(text.slice(0, SAMPLE), from, other, comment).rows);
    const width = first?.cells.length ?? 0;
    return width >= Math.max(2, columns?.length ?? 0) && second?.cells.length === width;
  });
}

export const wrongSeparator = (start: number, separator: string, others: readonly string[]): Mistake => ({
  start,
  message: `the cells are separated by ${others.map((other) => SEPARATORS[other]).join(" or ")}, not by ${SEPARATORS[separator] ?? JSON.stringify(separator)}`,
  hint: `An import rule says so with separator: ${JSON.stringify(others[0])}.`,
});

/** A first row that fills one cell, above rows that fill more. A spreadsheet pads a title with empty cells. */
export function findTitle([first, ...rest]: readonly TableRow[]): Mistake | undefined {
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
export function findPadding({ start, cells }: TableRow, separator: string): Mistake | undefined {
  if (cells.length < 2 || !cells.slice(1).every((cell) => /^ +\S/.test(cell))) return undefined;
  return {
    start,
    message: "a space follows each separator, and would be part of each cell",
    hint: `Remove the spaces. An import rule may say separator: ${JSON.stringify(`${separator} `)} instead.`,
  };
}
