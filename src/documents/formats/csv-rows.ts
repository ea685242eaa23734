import { CsvError, parse } from "csv-parse/sync";
import { skip } from "../document.ts";

export interface TableRow {
  /** The offset in the text. */
  readonly start: number;
  readonly cells: readonly string[];
  readonly hasQuotes: boolean;
  /** Its cells are empty or hold only spaces, and none is in quotes. */
  readonly isBlank: boolean;
}

export interface Rows {
  /** Without comments. */
  readonly rows: readonly TableRow[];
  /** Why the row at `start`, and so the rest of the text, cannot be read. */
  readonly error?: { readonly start: number; readonly message: string };
}

export const isFilled = (cell: string): boolean => /[^ \t]/.test(cell);

const LINE = /[^\r\n]*(?:\r\n?|\n)?/y;

const QUOTE_ERRORS: Readonly<Record<string, string>> = {
  CSV_QUOTE_NOT_CLOSED: "a quote in this row is never closed",
  CSV_INVALID_CLOSING_QUOTE: "a cell in this row goes on after its closing quote",
  INVALID_OPENING_QUOTE: "a cell in this row holds a quote, but does not start with one",
};

/** Splits the text that follows the offset `from`. */
export function splitRows(text: string, from: number, separator: string, comment: string | undefined): Rows {
  const bytes = Buffer.from(text.slice(from));
  const rows: TableRow[] = [];
  let [offset, byteOffset] = [from, 0];
  const nextStart = (): number => {
    let start = offset;
    while (comment && text.startsWith(comment, start)) start = skip(LINE, text, start);
    return start;
  };
  try {
    parse(bytes, {
      delimiter: separator,
      record_delimiter: ["\r\n", "\n", "\r"],
      comment: comment ?? null,
      comment_no_infix: true,
      relax_column_count: true,
      // Many programs that write tabs quote nothing.
      relax_quotes: separator === "\t",
      on_record: (cells, { bytes: end }) => {
        const start = nextStart();
        offset += bytes.toString("utf8", byteOffset, end).length;
        const typed = text.slice(start, offset);
        if (cells.some((cell) => isHalfQuoted(cell, typed))) {
          offset = start;
          throw new CsvError("CSV_INVALID_CLOSING_QUOTE", "");
        }
        const hasQuotes = typed.includes('"');
        rows.push({ start, cells, hasQuotes, isBlank: !hasQuotes && !cells.some(isFilled) });
        byteOffset = end;
        return null;
      },
    });
    return { rows };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { rows, error: { start: nextStart(), message: QUOTE_ERRORS[error.code] ?? error.message } };
  }
}

/** Relaxed quoting reads from a cell's first quote to the next one, which can join cells or rows, and halves `""`. */
function isHalfQuoted(cell: string, row: string): boolean {
  if (!cell.startsWith('"') || row.includes(`"${cell.replaceAll('"', '""')}"`)) return false;
  return /[\t\r\n]/.test(cell) || !row.includes(cell);
}

export const withoutBlanks = (rows: readonly TableRow[]): TableRow[] => rows.filter(({ isBlank }) => !isBlank);
