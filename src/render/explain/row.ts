/** One line of an explanation. The text has been through `visible`, but is not escaped for any markup. */
export interface Row {
  /** Empty where the row continues the one before. */
  readonly label: string;
  readonly text: string;
  readonly tone?: "expected" | "actual" | undefined;
  /** It is a line of an HTTP exchange, which the page draws as a table instead. */
  readonly isStep?: boolean | undefined;
}

/** Rows as plain lines, with the labels in a column. */
export const printRows = (rows: readonly Row[], paint: (row: Row) => string = ({ text }) => text): string[] =>
  rows.map((row) => `${row.label.padEnd(8)}  ${paint(row)}`.trimEnd());
