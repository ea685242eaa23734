import { InvigilError, printPlace } from "../../errors.ts";
import { type Json, type Member, objectFrom } from "../../json/index.ts";
import { withLfLineEnds } from "../../text/line-ends.ts";
import { type Document, type FormatOptions, placesIn } from "../document.ts";
import { findPadding, findTitle, type Mistake, otherSeparators, wrongSeparator } from "./csv-mistakes.ts";
import { findRemarks } from "./csv-remarks.ts";
import { isFilled, splitRows, type TableRow, withoutBlanks } from "./csv-rows.ts";
import type { Parser } from "./table.ts";

/** A table, as a list of rows, each a map of text. */
export const parse: Parser = (file, text, options) => parseTable(file, text, options, ",");
export const parseTabs: Parser = (file, text, options) => parseTable(file, text, options, "\t");

const QUOTING = 'Put a cell that holds a quote, a separator or a line break in quotes, and write its own quotes as "".';

function parseTable(file: string, source: string, options: FormatOptions, usual: string): Document {
  if (options.exact) return parseExactly(file, source, usual, options);
  // Where no line ends in a bare LF, the breaks inside cells were converted along with those between rows.
  const text = withLfLineEnds(source);
  const placeOf = placesIn(file, text);
  const refuse = (mistake: Mistake | undefined): void => {
    if (mistake) throw new InvigilError(mistake.message, { place: placeOf(mistake.start), hint: mistake.hint });
  };
  // Excel's way to name the separator.
  const [{ length: from }, declared] = /^sep=([^\r\n])\r?\n/i.exec(text) ?? [""];
  const separator = options.separator ?? declared ?? usual;
  const { rows: split, error } = splitRows(text, from, separator, options.comment);
  const all = withoutBlanks(split);
  const { columns } = options;
  const [first] = all;

  // A header with another separator fills one cell, as a title does. It is a header if the next row splits the same way.
  const width = first?.cells.length ?? 0;
  if (columns ? width < columns.length : width < 2 && options.separator === undefined) {
    const others = otherSeparators(text, from, separator, options);
    const isChosen = (options.separator ?? declared) !== undefined;
    if (others.length === 1 && !isChosen) return parseTable(file, source, { ...options, separator: others[0] }, usual);
    if (others.length > 0) refuse(wrongSeparator(first?.start ?? 0, separator, others));
  }
  const title = findTitle(all);
  if (width !== columns?.length) refuse(title);
  if (first && !columns) refuse(findPadding(first, separator));
  refuse(error && { ...error, hint: QUOTING });

  const names = columns ?? first?.cells.map((name) => name.trim()) ?? [];
  const repeated = names.find((name, at) => name !== "" && names.indexOf(name) < at);
  if (repeated !== undefined) {
    const hint = 'The first row names the columns, unless "columns" does.';
    refuse({ start: first?.start ?? 0, message: `two columns are named ${JSON.stringify(repeated)}`, hint });
  }
  const rows = columns ? all : all.slice(1);
  const value = rows.map((row): Json => {
    refuse(findMisfit(row, names, columns !== undefined));
    return objectFrom(names.flatMap((name, at): Member[] => (name === "" ? [] : [[name, row.cells[at] as string]])));
  });
  const remarks = findRemarks(rows);
  return {
    value,
    remarks: new Set(remarks.filter(({ isCertain }) => isCertain).map(({ at }) => at)),
    warnings: [title, ...remarks.filter(({ isCertain }) => !isCertain)].flatMap((doubt) =>
      doubt ? `${printPlace(placeOf(doubt.start))}  ${doubt.message}, and is read as any other row` : [],
    ),
    at: ([item]) => placeOf(rows[Number(item)]?.start ?? 0),
  };
}

/** A program's table. What a spreadsheet adds to a file, such as a row of empty cells, makes a different value here. */
function parseExactly(file: string, text: string, separator: string, { marked }: FormatOptions): Document {
  const placeOf = placesIn(file, text);
  const refuse = (start: number, message: string): never => {
    throw new InvigilError(message, { place: placeOf(start) });
  };
  const { rows: split, error } = splitRows(text, 0, separator, undefined);
  const all = marked && separator === "\t" ? split.map((row) => withQuotes(row, text)) : split;
  if (error) refuse(error.start, error.message);
  const names = all[0]?.cells ?? [];
  if (new Set(names).size < names.length) refuse(0, "two columns have the same name");
  // In a table of one column, an empty line is an empty cell.
  const isEmptyLine = ({ cells, isBlank }: TableRow): boolean => isBlank && cells.length === 1 && cells[0] === "";
  const rows = all.filter((row, at) => at > 0 && (names.length === 1 || marked || !isEmptyLine(row)));
  if (marked && all.length > 0 && rows.every((row) => names.length > 1 && isEmptyLine(row)))
    return { value: { columns: names, ...(rows.length > 0 && { emptyLines: rows.length }) }, at: () => placeOf(0) };
  const value = rows.map((row): Json => {
    const { start, cells } = row;
    if (names.length > 1 && isEmptyLine(row)) return {};
    if (cells.length !== names.length) refuse(start, describeLength(cells, "the header", names));
    return objectFrom(names.map((name, at): Member => [name, cells[at] as string]));
  });
  return { value, at: ([item]) => placeOf(rows[Number(item)]?.start ?? 0) };
}

/** To many readers of TSV a quote is part of its cell. */
function withQuotes(row: TableRow, text: string): TableRow {
  let at = row.start;
  const cells = row.cells.map((cell) => {
    const quoted = `"${cell.replaceAll('"', '""')}"`;
    const typed = text.startsWith(quoted, at) ? quoted : cell;
    at += typed.length + 1;
    return typed;
  });
  return { ...row, cells };
}

const describeLength = (cells: readonly string[], namer: string, names: readonly string[]): string =>
  `this row has ${cells.length === 1 ? "1 cell" : `${cells.length} cells`}, and ${namer} names ${names.length}`;

/** Empty cells that lie under no name are fine: a spreadsheet saves every column that was ever used. */
function findMisfit({ start, cells }: TableRow, names: readonly string[], areGiven: boolean): Mistake | undefined {
  if (cells.length < names.findLastIndex(Boolean) + 1 || cells.slice(names.length).some(isFilled)) {
    const message = describeLength(cells, areGiven ? '"columns"' : "the header", names);
    return { start, message, hint: cells.length === 1 ? 'If it is a note, leave it out with "comment".' : QUOTING };
  }
  const unnamed = cells.findIndex((cell, at) => !names[at] && isFilled(cell));
  if (unnamed >= 0) {
    const hint = "Name it in the header, which must be the first row.";
    return { start, message: `column ${unnamed + 1} has a value in this row, but no name`, hint };
  }
  if (names.length < 2 || !names.every((name, at) => name === (cells[at] ?? "").trim())) return undefined;
  const hint = areGiven ? 'A table with a header needs no "columns".' : "Remove it.";
  return { start, message: "this row repeats the names of the columns", hint };
}
