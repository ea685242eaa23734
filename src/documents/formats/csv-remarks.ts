// The rows that people put among a spreadsheet's data, and that are about it.
import { isFilled, type TableRow } from "./csv-rows.ts";

export interface Remark {
  /** Its position among the rows. */
  readonly at: number;
  readonly start: number;
  readonly message: string;
  /** If not, it could as well be a case. So could any row with quotes. */
  readonly isCertain: boolean;
}

const NUMBER = /^\s*[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?\s*$/i;
const UNIT = /^(?:\([\p{L}\p{Sc}%°][^()]*\)|\[[\p{L}\p{Sc}%°][^[\]]*\])$/u;
const NOTE = /^(?:notes?|sources?|remarks?):\s+\S/i;
const TOTAL = /^(?:grand )?totals?:?$/i;

const filledIn = ({ cells }: TableRow): string[] => cells.filter(isFilled).map((cell) => cell.trim());
const numberIn = (cell = ""): number => (NUMBER.test(cell) ? Number(cell.replace(",", ".")) : NaN);

/** `rows` are those below the header. */
export function findRemarks(rows: readonly TableRow[]): Remark[] {
  const remarks: Remark[] = [];
  const add = (at: number, what: string, isCertain: boolean): void => {
    const row = rows[at] as TableRow;
    const message = `${JSON.stringify(filledIn(row)[0]?.slice(0, 60))} looks like ${what}`;
    remarks.unshift({ at, start: row.start, message, isCertain: isCertain && !row.hasQuotes });
  };

  // Notes fill one cell each, below rows that all fill more.
  const end = rows.findLastIndex((row) => filledIn(row).length > 1) + 1;
  const hasLoneCells = end === 0 || rows.slice(0, end).some((row) => filledIn(row).length < 2);
  for (let at = rows.length - 1; at >= end && end > 0; at--) {
    const [text = ""] = filledIn(rows[at] as TableRow);
    if (NOTE.test(text) || (!hasLoneCells && /\S+ \S+ \S/.test(text)))
      add(at, "a note", NOTE.test(text) && !hasLoneCells);
  }

  const last = (end || rows.length) - 1;
  const hasTotal = last >= 0 && TOTAL.test(filledIn(rows[last] as TableRow)[0] ?? "");
  if (hasTotal) add(last, "a row of totals", last > 1 && sumsUp(rows[last] as TableRow, rows.slice(0, last)));

  const [first, ...below] = rows.slice(0, hasTotal ? last : last + 1);
  if (first === undefined || below.length < 2) return remarks;
  const overNumbers = first.cells.filter((_, at) => below.every(({ cells }) => NUMBER.test(cells[at] ?? "")));
  if (overNumbers.some(isFilled) && !first.cells.some((cell) => NUMBER.test(cell))) {
    const units = filledIn(first).filter((cell) => cell !== "-");
    const areUnits = units.length > 0 && units.every((cell) => UNIT.test(cell));
    // One text over numbers is the usual way to write a case that must be refused.
    if (areUnits || overNumbers.filter(isFilled).length > 1)
      add(0, "a row of units, or a header below a title", areUnits);
  }
  return remarks;
}

/** Whether each cell after the label is the sum of its column. A cell that is no number, such as a unit, adds nothing. */
function sumsUp({ cells }: TableRow, rows: readonly TableRow[]): boolean {
  const columns = cells.flatMap((cell, at) => (isFilled(cell) ? [at] : [])).slice(1);
  const isSum = (at: number): boolean => {
    const sum = rows.reduce((total, row) => total + (numberIn(row.cells[at]) || 0), 0);
    return Math.abs(sum - numberIn(cells[at])) <= 1e-9 * Math.abs(sum);
  };
  return columns.length > 0 && columns.every(isSum);
}
