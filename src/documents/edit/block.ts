import { type Entry, skip } from "../document.ts";
import {
  type CollectionStyle,
  type EditedText,
  insertion,
  isBreak,
  type NewEntry,
  nextLine,
  removal,
} from "./splice.ts";
import { blockItem, blockMember } from "./yaml-text.ts";

/** A line does not start between a CR and its LF. */
const BLANK_LINES_AT_END = /(?<=^|\n|\r(?!\n))(?:[ \t]*(?:\r\n|\r(?!\n)|\n))*$/;

/** YAML's indented maps and lists. */
export const block: CollectionStyle = {
  addAfter(source, parent, entry, added) {
    const column = columnOf(source.text, parent.start);
    return [insertion(afterEntry(source.text, entry, column), blockLines(source, added, column))];
  },

  replace(source, parent, entry, added) {
    const column = columnOf(source.text, parent.start);
    const first = blockLines(source, added.slice(0, 1), column).slice(column);
    // A comment at the end of the line stays with the first. A block scalar ends after its last line break.
    const text = isBreak(source.text[entry.end - 1]) ? first : first.slice(0, -1);
    return [{ start: entry.start, end: entry.end, text }, ...block.addAfter(source, parent, entry, added.slice(1))];
  },

  remove({ text }, parent, removed) {
    const column = columnOf(text, parent.start);
    let above = parent.start - column;
    return [...parent.entries.values()].flatMap((entry) => {
      const [line, end] = [entry.start - column, afterEntry(text, entry, column)];
      const blankLines = BLANK_LINES_AT_END.exec(text.slice(above, line))?.[0].length ?? 0;
      above = end;
      if (!removed.has(entry)) return [];
      // Blank lines still set apart the comments that stay.
      return removal(text.slice(line, end).includes("#") ? line : line - blankLines, end);
    });
  },
};

export function columnOf(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && !isBreak(text[at - 1])) at--;
  return offset - at;
}

/** The start of the line after an entry, and after the comments that are indented under it. */
export const afterEntry = (text: string, { end }: Entry, column: number): number =>
  skip(new RegExp(`(?: {${column + 1},}#[^\\r\\n]*\\r?\\n?)*`, "y"), text, nextLine(text, end));

export const blockLines = ({ width }: EditedText, added: readonly NewEntry[], column: number): string =>
  added
    .map(([name, value]) =>
      name === undefined ? blockItem(value, column, width) : blockMember(name, value, column, width),
    )
    .map((line) => `${" ".repeat(column)}${line}\n`)
    .join("");
