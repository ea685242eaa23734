// The paragraphs of a plain text, without the headers and footers of its pages.
import { countBy } from "../../list.ts";
import type { TextRun } from "./block.ts";

export interface Paragraph {
  readonly lines: TextRun[];
  /** It is the first on its page, and so may be the rest of the one before. */
  readonly startsPage: boolean;
}

const FOOTER = /^\[Page [\divx]+\]|(?:^|\s\s)\[Page [\divx]+\]$/i;
const HEADER = /^(?:RFC:? ?\d+|Internet.Draft)\s\s|\s\s[A-Z][a-z]+,? \d{4}$/i;

/** `text` has LF for its line ends. */
export function paragraphsOf(text: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let [isOpen, startsPage] = [false, false];
  for (const [at, written] of text.split("\n").entries()) {
    const line = written.replaceAll("\f", "").replaceAll("\t", "        ").trimEnd();
    const isFooter = FOOTER.test(line);
    if (isFooter || written.includes("\f")) [isOpen, startsPage] = [false, true];
    if (isFooter) continue;
    if (line !== "" && !isOpen) {
      paragraphs.push({ lines: [], startsPage });
      startsPage = false;
    }
    isOpen = line !== "";
    if (isOpen) paragraphs.at(-1)?.lines.push({ text: line, line: at + 1 });
  }
  return withoutHeaders(paragraphs);
}

/** A header is in the form that RFCs have, or else stands at the top of several pages. */
function withoutHeaders(paragraphs: readonly Paragraph[]): Paragraph[] {
  const textOf = ({ lines }: Paragraph): string => lines.map(({ text }) => text.trim()).join("\n");
  const tops = countBy(
    paragraphs.filter(({ startsPage }) => startsPage),
    textOf,
  );
  let isBelowHeader = false;
  return paragraphs.flatMap((paragraph) => {
    const { lines, startsPage } = paragraph;
    const isRepeated = startsPage && (tops.get(textOf(paragraph)) ?? 0) > 2 && !/[.:]$/.test(textOf(paragraph));
    const rest = isRepeated ? [] : startsPage && HEADER.test((lines[0] as TextRun).text) ? lines.slice(1) : lines;
    const kept = { lines: rest, startsPage: startsPage || isBelowHeader };
    isBelowHeader = rest.length === 0;
    return isBelowHeader ? [] : kept;
  });
}
