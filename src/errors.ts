export interface Place {
  readonly file: string;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

/** An error that the user can fix: bad input, or a subject that won't start. Shown without a stack trace. */
export class InvigilError extends Error {
  override readonly name = "InvigilError";
  readonly place: Place | undefined;
  /** What to do about it. */
  readonly hint: string | undefined;

  constructor(message: string, about: { readonly place?: Place | undefined; readonly hint?: string | undefined } = {}) {
    super(about.place ? `${printPlace(about.place)}  ${message}` : message);
    this.place = about.place;
    this.hint = about.hint;
  }
}

/** Checks the name, not the class: a suite module may have imported another installed copy of this package. */
export const isInvigilError = (error: unknown): error is InvigilError =>
  error instanceof Error && error.name === "InvigilError";

export const printPlace = ({ file, line, column }: Place): string =>
  [file, line, column].filter((part) => part !== undefined).join(":");

/** Many error classes leave `name` as it is inherited, so the class's own name stands in for it. */
export function nameOf(error: unknown): string {
  if (!(error instanceof Error)) return "Error";
  return String(error.name === "Error" ? error.constructor.name : error.name);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
