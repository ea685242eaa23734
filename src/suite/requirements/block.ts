import type { SpecBlock } from "../suite.ts";

/** A piece of a spec's text that lies on one line of its file. */
export interface TextRun {
  readonly text: string;
  readonly line: number;
  /** Inline code, in which no keyword counts and no sentence ends. */
  readonly isLiteral?: boolean;
}

/** A heading, a paragraph, a list's item, a table's row or some code, as the readers of prose give them. */
export interface ProseBlock extends Omit<SpecBlock, "marks"> {
  /** The text, with a # for each character of a literal run. */
  readonly masked: string;
  lineAt(offset: number): number;
}

/** What stands between the cells of a row. */
export const CELL_BREAK = " | ";

/** Joins runs into one line of text, with single spaces. */
export function blockOf(type: ProseBlock["type"], runs: readonly TextRun[], depth = 0): ProseBlock {
  const [texts, masks]: [string[], string[]] = [[], []];
  const starts: number[] = [];
  let [length, isAfterSpace] = [0, true];
  for (const run of runs) {
    const spaced = run.text.replace(/\s+/g, " ");
    const text: string = isAfterSpace ? spaced.trimStart() : spaced;
    starts.push(length);
    texts.push(text);
    masks.push(run.isLiteral ? text.replace(/\S/g, "#") : text);
    length += text.length;
    if (text !== "") isAfterSpace = text.endsWith(" ");
  }
  const lineAt = (offset: number): number => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return (runs[low] as TextRun).line;
  };
  return { type, depth, text: texts.join("").trimEnd(), masked: masks.join("").trimEnd(), lineAt };
}

export const codeBlock = (text: string, line: number): ProseBlock => ({
  type: "code",
  depth: 0,
  text,
  masked: "",
  lineAt: () => line,
});

export const rowOf = (cells: readonly (readonly TextRun[])[]): ProseBlock =>
  blockOf(
    "row",
    cells
      .filter((cell) => cell.some(({ text }) => text.trim() !== ""))
      .flatMap((cell, at) => (at === 0 ? cell : [{ text: CELL_BREAK, line: (cell[0] as TextRun).line }, ...cell])),
  );
