import { decodeHTML } from "entities/decode";
import MarkdownIt, { type Token } from "markdown-it";
import { InvigilError } from "../../errors.ts";
import { blockOf, codeBlock, type ProseBlock, rowOf, type TextRun } from "./block.ts";
import { isKeyword, levelIn } from "./keywords.ts";

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=(?:#[^\n]*\n)*["']?[\w-]+["']? *[:=]).*?\n(?:\1|\.\.\.)[ \t]*(?=\n|$)/s;
const UNSEEN_HTML = /<!--.*?(?:-->|$)|<(pre|script|style)\b.*?(?:<\/\1>|$)/gis;
const BLOCK_TAG = /(<\/?(?:p|div|li|tr|dt|dd|h[1-6]|summary|blockquote|caption)\b[^<>]*>)/i;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
/** The first line of an admonition, a tab, a definition, a footnote or an MDX component, whose prose is indented. */
const INDENTS_PROSE = /^(?:!!!|\?\?\?\+?|===|:|\[\^[^\]]+\]:) |^\s*<[A-Z][a-z]/m;
/** The first line of an admonition, with its title if it has one. */
const ALERT = /^(?:\[![A-Za-z]+\]|(?:!!!|\?\?\?\+?) \w+(?: "(.*)")?|:::+ ?\w*(?:[ [](.*?)\]?)?)$/;

// Its own tables drop the cells that the head has no column for, and past its own limit it drops what is nested.
const parser = new MarkdownIt({ html: true, maxNesting: Infinity }).disable("table");
// Only a link's words are kept, as they are written.
parser.validateLink = () => true;
parser.normalizeLinkText = (text) => text;
/** Gives each inline token an offset on its line, since a link or a code span may hide a line's end. */
parser.inline.State = class extends parser.inline.State {
  override pushPending(): Token {
    return Object.assign(super.pushPending(), { meta: { offset: this.pos } });
  }
  override push(...args: [string, string, Token["nesting"]]): Token {
    return Object.assign(super.push(...args), { meta: { offset: this.pos } });
  }
};

const lineEndsOf = (text: string): string => text.replace(/[^\n]+/g, "");

/** `text` has LF for its line ends. */
export const readMarkdown = (text: string, file: string): ProseBlock[] =>
  blocksOf(`${text.replace(FRONT_MATTER, lineEndsOf)}\n`, file, 1).filter((block) => block.text !== "");

function blocksOf(text: string, file: string, firstLine: number): ProseBlock[] {
  const tokens = parser.parse(text, {});
  let [depth, before] = [0, ""];
  return tokens.flatMap((token, at) => {
    const { type, content, map, nesting } = token;
    if (type.startsWith("list_item_")) depth += nesting;
    if (nesting !== 0 || !map) return [];
    const [line, isIndentedProse] = [firstLine + map[0], type === "code_block" && INDENTS_PROSE.test(before)];
    before = type === "fence" ? "" : content;
    if (at === tokens.length - 1 && isUnclosed(token) && levelIn(content)) {
      throw new InvigilError("this is never closed, and hides the requirements after it", { place: { file, line } });
    }
    if (isIndentedProse) return blocksOf(content, file, line);
    if (type === "html_block") return htmlBlocks(content, line);
    if (type !== "inline") return codeBlock(content.trimEnd(), line);
    const { type: holder, tag } = tokens[at - 1] as Token;
    const runs = runsOf(token, line);
    return holder === "heading_open" ? blockOf("heading", runs, Number(tag[1])) : paragraphBlocks(runs, depth);
  });
}

const isUnclosed = ({ type, content, map }: Token): boolean =>
  type === "fence"
    ? lineEndsOf(content).length === (map?.[1] ?? 0) - (map?.[0] ?? 0) - 1
    : type === "html_block" && /^\s*<(?:!--(?!.*-->)|(pre|script|style)\b(?!.*<\/\1>))/is.test(content);

/** A run that ends its line ends in a line feed. */
const linesOf = (text: string, line: number): TextRun[] =>
  text.split(/(?<=\n)/).map((piece, at) => ({ text: piece, line: line + at }));

function runsOf({ content: source, children }: Token, firstLine: number): TextRun[] {
  const closed = new Set(source.match(/(?<=<\/)\w+/g));
  let [line, offset, struck] = [firstLine, 0, 0];
  return (children ?? []).flatMap(({ type, content, nesting, meta }) => {
    for (; offset < (meta as { offset: number }).offset; offset++) if (source[offset] === "\n") line++;
    if (type.startsWith("s_")) struck += nesting;
    if (type.endsWith("break")) return { text: "\n", line };
    if (struck > 0) return [];
    if (type === "html_inline") return { text: textOfTag(content, closed), line };
    // Some specs set their keywords as code.
    return { text: content, line, isLiteral: type === "code_inline" && !isKeyword(content) };
  });
}

/** A bare tag that nothing closes is a placeholder, as in "Bearer <token>". */
function textOfTag(tag: string, closed: ReadonlySet<string>): string {
  if (/^<(?:br|li|p)\b/i.test(tag)) return " ";
  if (/^<sup>/i.test(tag)) return "^";
  const name = /^<(?!wbr>)(\w+)[\w-]*>$/.exec(tag)?.[1];
  return name === undefined || closed.has(name) ? "" : tag;
}

/** Cuts runs at each mark that is not in code, and drops the marks. */
function splitAt(mark: string | RegExp, runs: readonly TextRun[]): TextRun[][] {
  const parts: TextRun[][] = [[]];
  for (const run of runs) {
    for (const [at, text] of (run.isLiteral ? [run.text] : run.text.split(mark)).entries()) {
      if (at > 0) parts.push([]);
      parts.at(-1)?.push({ ...run, text });
    }
  }
  return parts;
}

const textOf = (runs: readonly TextRun[]): string => runs.map(({ text }) => text).join("");

/** To CommonMark a table is a paragraph, or the end of one. */
function paragraphBlocks(runs: readonly TextRun[], depth: number): ProseBlock[] {
  const all = splitAt("\n", runs);
  const titles = all.flatMap((line) => {
    const text = ALERT.exec(textOf(line))?.slice(1).join("") ?? "";
    return levelIn(text) && !isKeyword(text) ? blockOf("paragraph", [{ text, line: line[0]?.line as number }]) : [];
  });
  const lines = all.filter((line) => !ALERT.test(textOf(line)));
  const rule = lines.findIndex((line, at) => at > 0 && TABLE_RULE.test(textOf(line)));
  const text = lines.slice(0, rule < 0 ? undefined : rule - 1);
  const rows = rule < 0 ? [] : lines.slice(rule - 1).toSpliced(1, 1);
  const spaced = text.flatMap((line) => [...line, ...line.slice(-1).map((run) => ({ text: " ", line: run.line }))]);
  return [
    ...titles,
    blockOf(depth > 0 ? "item" : "paragraph", spaced, depth),
    ...rows.map((row) => rowOf(splitAt("|", row))),
  ];
}

function htmlBlocks(html: string, firstLine: number): ProseBlock[] {
  const pieces = html.replace(UNSEEN_HTML, lineEndsOf).split(BLOCK_TAG);
  let line = firstLine;
  return pieces.flatMap((piece, at) => {
    const [start, tag = ""] = [line, pieces[at - 1]];
    line += lineEndsOf(piece).length;
    if (at % 2 === 1) return [];
    const text = piece.replace(/<\/?[a-z][^<>]*>/gi, (inner) => {
      const gap = /^<t[dh]\b/i.test(inner) ? "|" : /^<br\b/i.test(inner) ? " " : "";
      return gap + lineEndsOf(inner);
    });
    const runs = linesOf(text, start).map((run) => ({ ...run, text: decodeHTML(run.text) }));
    if (/^<tr/i.test(tag)) return rowOf(splitAt("|", runs));
    if (/^<h\d/i.test(tag)) return blockOf("heading", runs, Number(tag[2]));
    return /^<li/i.test(tag) ? blockOf("item", runs, 1) : blockOf("paragraph", runs);
  });
}
