// Runs of characters in a text, which an edit replaces as a whole.

/** By base. A single letter is too common to take for a hexadecimal number. */
export const DIGIT_RUNS = { 10: /\d+/g, 16: /[\da-f]{2,}/gi } as const;

export const withRun = (text: string, { 0: run, index }: RegExpExecArray, replacement: string): string =>
  text.slice(0, index) + replacement + text.slice(index + run.length);
