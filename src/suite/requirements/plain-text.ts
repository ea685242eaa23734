// Reads text that is laid out as RFCs are. Nothing marks its parts, so each is known by its looks.
import { blockOf, codeBlock, type ProseBlock, rowOf, type TextRun } from "./block.ts";
import { levelIn } from "./keywords.ts";
import { type Paragraph, paragraphsOf } from "./pages.ts";

const NUMBERED = /^\s*(?:Appendix [A-Z](?:\.\d+)*|[A-Z](?:\.\d+)+|\d+(?:\.\d+)*)[.:]?\s+(?=\S)/;
const BULLET = /^\s*(?:[o*+•-]|\(?(?:\d{1,2}|[a-z]|[ivx]+)\)|(?:\d{1,2}|[a-z])\.)\s+(?=\S)/;
const BORDER = /^\s*\+[-=+]+\+$/;
const UNDERLINE = /^\s*(?:-{3,}|={3,})$/;
const ASIDE = /^\s*\|(?: {2}|$)/;
/** A rule of ABNF or ASN.1, or the start of a structure, which makes code of all of its paragraph. */
const DEFINITION = /::=|\{$|^\s*[A-Za-z][\w-]*\s+=\/?\s+(?:["%<[(*\d]\S*|\S+(?: \S+)?$|.*[;"/*|])/;
/** A comment, a member of a structure, a drawing, or a line of a table of contents. */
const CODE_LINE =
  /^\s*(?:;|--\s|\/[/*]|[|}])|\s\s(?:;|--)\s|\s\/\/\s|\S\s{3}.{0,60}OPTIONAL,?$|[{}];?$|[-=+_]{4}|(?:\. ?){4}\s*\d+$/;
/** Text is wrapped at 72 columns or somewhat less, so a line is full if the next word would take it past this one. */
const FULL_LINE = 60;

const indentOf = ({ text }: TextRun): number => text.search(/\S/);
const endsSentence = (text: string): boolean => /[.:!?]["')\]]*$/.test(text) && !/\b(?:e\.g|i\.e)\.$/.test(text);

/** `text` has LF for its line ends. */
export function readPlainText(text: string): ProseBlock[] {
  let [isInCode, isInContents] = [false, false];
  return acrossPages(paragraphsOf(text)).flatMap((lines) => {
    const has = (mark: string): boolean => lines.some((line) => line.text.trimStart().startsWith(mark));
    // Code whose end is not marked must not hide the sections after it.
    const isMarked = (isInCode && !/^\d+\./.test((lines[0] as TextRun).text)) || has("<CODE BEGINS>");
    isInCode = isMarked && !has("<CODE ENDS>");
    if (isMarked) return asCode(lines);
    const length = headingLength(lines);
    if (length === 0)
      return isInContents && NUMBERED.test((lines[0] as TextRun).text) ? asCode(lines) : blocksOf(lines);
    const title = lines.slice(0, length).filter((line) => !UNDERLINE.test(line.text));
    const number = NUMBERED.exec((lines[0] as TextRun).text)?.[0] ?? "";
    const heading = blockOf("heading", unwrapped(title), number.match(/\w+(?=\.|\s+$)/g)?.length ?? 1);
    isInContents = /^(?:table of )?contents$/i.test(heading.text);
    return [heading, ...blocksOf(lines.slice(length))];
  });
}

/** Joins each paragraph that a page's end has cut. */
function acrossPages(paragraphs: readonly Paragraph[]): TextRun[][] {
  const joined: TextRun[][] = [];
  for (const { lines, startsPage } of paragraphs) {
    const before = joined.at(-1);
    if (before && continues(before.slice(-8), lines, startsPage)) for (const line of lines) before.push(line);
    else joined.push(lines);
  }
  return joined;
}

function continues(before: readonly TextRun[], after: readonly TextRun[], startsPage: boolean): boolean {
  const [last, next] = [(before.at(-1) as TextRun).text, (after[0] as TextRun).text];
  // An indented line that starts with a number may be a heading, but not in the middle of a sentence.
  const isHeading = (lines: readonly TextRun[]): boolean =>
    indentOf(lines[0] as TextRun) === 0 && headingLength(lines) > 0;
  if (endsSentence(last) || (before.length < 3 && isHeading(before)) || isHeading(after)) return false;
  if (isCode(before) || isCode(after)) return startsPage && isCode(before) && isCode(after);
  const [word = ""] = next.trim().split(" ");
  const isFull = last.length + word.length >= FULL_LINE;
  // Where someone has taken the footers out, only empty lines are left of a page's end.
  if (!startsPage) return isFull && /^[a-z]/.test(word) && next.search(/\S/) === last.search(/\S/);
  return (
    isFull ||
    /^[a-z]|^(?:MUST|SHALL|SHOULD|MAY|NOT)\b/.test(word) ||
    /(?:,| [a-z]+|MUST|SHALL|SHOULD|MAY|NOT)$/.test(last)
  );
}

/** How many of a paragraph's first lines are a heading. */
function headingLength(lines: readonly TextRun[]): number {
  const [first, second] = lines as [TextRun, TextRun?];
  if (second && UNDERLINE.test(second.text) && lines.length === 2) return 2;
  const number = NUMBERED.exec(first.text)?.[0];
  const isSubsection = number !== undefined && /\d\.\d/.test(number);
  if (indentOf(first) > 0 && !(isSubsection && second === undefined)) return 0;
  // A long title goes on below its own start, and any other line is the section's text.
  const length = number && second && first.text.length > 50 && indentOf(second) === number.length ? 2 : 1;
  if (lines.length > length && (number === undefined || indentOf(lines[length] as TextRun) === 0)) return 0;
  const title = lines.slice(0, length).map(({ text }) => text);
  const isSentence = /[.:,;]$|\b(?:MUST|SHALL|SHOULD|MAY)(?: NOT)?(?: [a-z]|$)/.test(title.join(" "));
  return isSentence || CODE_LINE.test(first.text) || (number === undefined && BULLET.test(first.text)) ? 0 : length;
}

function isCode(lines: readonly TextRun[]): boolean {
  const count = lines.filter(({ text }) => CODE_LINE.test(text)).length;
  const { text: last } = lines.at(-1) as TextRun;
  const isProse = endsSentence(last) && !CODE_LINE.test(last) && !/\s;\s/.test(last);
  return count * 2 > lines.length || (!isProse && lines.some(({ text }) => DEFINITION.test(text)));
}

function asCode(lines: readonly TextRun[]): ProseBlock {
  const indent = lines.reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  return codeBlock(lines.map(({ text }) => text.slice(indent)).join("\n"), (lines[0] as TextRun).line);
}

function blocksOf(lines: readonly TextRun[]): ProseBlock[] {
  if (lines.length === 0) return [];
  if (lines.every(({ text }) => ASIDE.test(text) && !/\S.*\|$/.test(text))) {
    const inner = lines.map((line) => ({ ...line, text: line.text.replace(ASIDE, "") }));
    return groupsOf(inner, (line) => line.text === "").flatMap((group) => itemsOf(group.filter(({ text }) => text)));
  }
  const isTable = lines.every(({ text }) => BORDER.test(text) || /^\s*\|.*\|$/.test(text));
  // One with no keyword may as well be a drawing, and reads best as it is.
  if (isTable && lines.some(({ text }) => levelIn(text))) return rowsOf(lines);
  return isCode(lines) ? [asCode(lines)] : itemsOf(lines);
}

/** Cuts lines into groups, before each line that starts one. */
function groupsOf(
  lines: readonly TextRun[],
  starts: (line: TextRun, group: readonly TextRun[]) => boolean,
): TextRun[][] {
  const groups: TextRun[][] = [];
  for (const line of lines) {
    const group = groups.at(-1);
    if (group === undefined || starts(line, group)) groups.push([line]);
    else group.push(line);
  }
  return groups;
}

/** A wrapped line may start with a dash or a number too, so a bullet must follow a stop or line up with another. */
function itemsOf(lines: readonly TextRun[]): ProseBlock[] {
  const startsItem = (line: TextRun, group: readonly TextRun[]): boolean => {
    const first = group[0] as TextRun;
    const isInList = BULLET.test(first.text) && indentOf(line) <= indentOf(first);
    return BULLET.test(line.text) && (isInList || /[.:;]$/.test((group.at(-1) as TextRun).text));
  };
  return (groupsOf(lines, startsItem) as [TextRun, ...TextRun[]][]).map(([first, ...rest]) =>
    BULLET.test(first.text)
      ? blockOf("item", unwrapped([{ ...first, text: first.text.replace(BULLET, "") }, ...rest]), 1)
      : blockOf("paragraph", unwrapped([first, ...rest])),
  );
}

/** A word that is cut at its hyphen or its slash goes on in the next line. */
const unwrapped = (lines: readonly TextRun[]): TextRun[] =>
  lines.map(({ text, line }) => ({ text: text.trim() + (/\w[-/]$/.test(text.trimEnd()) ? "" : " "), line }));

/** Where only the head has a border below it, a line with something in its first cell starts a row. */
function rowsOf(lines: readonly TextRun[]): ProseBlock[] {
  const cellsOf = ({ text }: TextRun): string[] => text.trim().split("|").slice(1, -1);
  const isBreak = (line: TextRun): boolean => BORDER.test(line.text) || /^[\s|]+$/.test(line.text);
  const hasBreaks = lines.filter(isBreak).length > 3;
  const rows = groupsOf(lines, (line) => isBreak(line) || (!hasBreaks && cellsOf(line)[0]?.trim() !== ""));
  return rows.flatMap((group) => {
    const row = group.filter((line) => !isBreak(line));
    if (row[0] === undefined) return [];
    const cells = row.map((line) => cellsOf(line).map((text) => ({ ...line, text })));
    return rowOf(cellsOf(row[0]).map((_, at) => unwrapped(cells.flatMap((line) => line[at] ?? []))));
  });
}
