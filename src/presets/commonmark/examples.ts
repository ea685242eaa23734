import { InvigilError } from "../../suite/module-api.ts";

export interface Example {
  /** The heading that it stands under. */
  readonly section: string;
  /** As the spec writes them, with an arrow for each tab. */
  readonly markdown: string;
  readonly html: string;
  /** Of its opening fence. */
  readonly line: number;
}

const FENCE = "`".repeat(32);

/** The examples of `spec.txt`. `file` names it in messages. */
export function examplesIn(spec: string, file: string, onExtension: (line: number) => void): Example[] {
  const examples: Example[] = [];
  const lines = spec.split(/\r?\n/);
  const marks = lines.map((line) => line.trim());
  const textOf = (from: number, to: number): string =>
    lines
      .slice(from, to)
      .map((line) => `${line}\n`)
      .join("");
  let section = "";
  for (let at = 0; at < lines.length; at++) {
    section = /^#+ (.*)/.exec(lines[at] as string)?.[1]?.trim() ?? section;
    if (!marks[at]?.startsWith(`${FENCE} example`)) continue;
    const [line, dot] = [at + 1, marks.indexOf(".", at)];
    const end = marks.findIndex((mark, n) => n > at && mark.startsWith(FENCE));
    if (marks[end] !== FENCE || dot === -1 || dot > end) {
      const lacking = marks[end] === FENCE ? 'line "." between its Markdown and its HTML' : "closing fence";
      throw new InvigilError(`this example has no ${lacking}`, { place: { file, line } });
    }
    if (marks[at] === `${FENCE} example`)
      examples.push({ section, markdown: textOf(at + 1, dot), html: textOf(dot + 1, end), line });
    else onExtension(line);
    at = end;
  }
  return examples;
}
