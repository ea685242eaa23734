import { decodeHTML } from "entities";
import { fromMarkdown } from "mdast-util-from-markdown";
import { type Block, blockOf, codeBlock, type Run, rowOf } from "./block.ts";
import { isKeyword } from "./keywords.ts";

type Node = ReturnType<typeof fromMarkdown>["children"][number];

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=[\w"'#[]).*?\n(?:\1|\.\.\.)[ \t]*(?=\n|$)/s;
const UNSEEN_HTML = /<!--.*?(?:-->|$)|<(pre|script|style)\b.*?(?:<\/\1>|$)/gis;
const BLOCK_TAG = /(<\/?(?:p|div|li|tr|dt|dd|h[1-6]|summary|blockquote|caption)\b[^<>]*>)/i;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;

const lineEndsOf = (text: string): string => text.replace(/[^\n]+/g, "");
const lineOf = (node: Node): number => node.position?.start.line ?? 1;

/** `text` has LF for its line ends. */
export function readMarkdown(text: string): Block[] {
  const blocks: Block[] = [];
  const visit = (node: Node, depth: number): void => {
    if (node.type === "heading") blocks.push(blockOf("heading", node.children.flatMap(runsOf), node.depth));
    else if (node.type === "code") blocks.push(codeBlock(node.value, lineOf(node)));
    else if (node.type === "html") for (const block of htmlBlocks(node.value, lineOf(node))) blocks.push(block);
    else if (node.type === "paragraph") for (const block of paragraphBlocks(runsOf(node), depth)) blocks.push(block);
    else if ("children" in node) for (const child of node.children) visit(child, depth + Number(node.type === "list"));
  };
  for (const node of fromMarkdown(text.replace(FRONT_MATTER, lineEndsOf)).children) visit(node, 0);
  return blocks.filter((block) => block.text !== "");
}

/** A run that ends its line ends in a line feed. */
const linesOf = (text: string, line: number): Run[] =>
  text.split(/(?<=\n)/).map((piece, at) => ({ text: piece, line: line + at }));

function runsOf(node: Node): Run[] {
  const line = lineOf(node);
  if (node.type === "text") return linesOf(node.value, line);
  if (node.type === "break") return [{ text: "\n", line }];
  if (node.type === "html") return /^<(?:br|li|p)\b/i.test(node.value) ? [{ text: " ", line }] : [];
  // Some specs set their keywords as code.
  if (node.type === "inlineCode") return [{ text: node.value, line, isLiteral: !isKeyword(node.value) }];
  return "children" in node ? node.children.flatMap(runsOf) : [];
}

/** Cuts runs at each mark that is not in code, and drops the marks. */
function splitAt(mark: string | RegExp, runs: readonly Run[]): Run[][] {
  const parts: Run[][] = [[]];
  for (const run of runs) {
    for (const [at, text] of (run.isLiteral ? [run.text] : run.text.split(mark)).entries()) {
      if (at > 0) parts.push([]);
      parts.at(-1)?.push({ ...run, text });
    }
  }
  return parts;
}

const withoutStruck = (runs: readonly Run[]): Run[] =>
  splitAt("~~", runs).flatMap((part, at, parts) => (at % 2 === 1 && at < parts.length - 1 ? [] : part));

/** To CommonMark a table is a paragraph, or the end of one. */
function paragraphBlocks(runs: readonly Run[], depth: number): Block[] {
  const lines = splitAt("\n", withoutStruck(runs));
  const rule = lines.findIndex((line, at) => at > 0 && TABLE_RULE.test(line.map(({ text }) => text).join("")));
  const text = lines.slice(0, rule < 0 ? undefined : rule - 1);
  const rows = rule < 0 ? [] : lines.slice(rule - 1).toSpliced(1, 1);
  const spaced = text.flatMap((line) => [...line, ...line.slice(-1).map((run) => ({ text: " ", line: run.line }))]);
  return [blockOf(depth > 0 ? "item" : "paragraph", spaced, depth), ...rows.map((row) => rowOf(splitAt("|", row)))];
}

function htmlBlocks(html: string, firstLine: number): Block[] {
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
