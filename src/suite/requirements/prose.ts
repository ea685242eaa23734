import { extname, resolve } from "node:path";
import { InvigilError } from "../../errors.ts";
import { decode } from "../../files/encoding.ts";
import { readBytes, shownPath } from "../../files/read.ts";
import { sha256 } from "../../json/digest.ts";
import { findFiles } from "../import/find-files.ts";
import type { Loading } from "../import/reading.ts";
import type { RulePath } from "../import/rule-path.ts";
import { resolveInside } from "../source.ts";
import type { Requirement, Spec, SpecBlock } from "../suite.ts";
import type { Block } from "./block.ts";
import type { ProseSource } from "./definition.ts";
import { definesKeywords, levelIn } from "./keywords.ts";
import { wordsOf } from "./quotes.ts";
import { sentencesOf } from "./sentences.ts";

export interface Prose {
  readonly requirements: readonly Requirement[];
  readonly spec: Spec;
}

type Format = NonNullable<ProseSource["as"]>;

const READERS = {
  markdown: async () => (await import("./markdown.ts")).readMarkdown,
  text: async () => (await import("./plain-text.ts")).readPlainText,
} satisfies Record<Format, unknown>;

function formatOf(path: string, site: RulePath): Format {
  if (/^\.(?:mdx?|markdown|mdown|mkd)$/i.test(extname(path))) return "markdown";
  if (/^(?:\.te?xt)?$/i.test(extname(path))) return "text";
  const hint = 'If it is one of them, add "as: markdown" or "as: text". If not, convert it first.';
  throw site.error(`${JSON.stringify(path)} is not named as Markdown or plain text is`, hint);
}

/** `site` is that of the key `prose`. `taken` counts the uses of each id in all of a suite's prose. */
export async function readProse(
  { prose, exclude, as }: ProseSource,
  site: RulePath,
  { root, options, leftOut }: Loading,
  taken: Map<string, number>,
): Promise<Prose[]> {
  const found: Prose[] = [];
  for (const { path } of findFiles(root, { files: prose, exclude }, site, leftOut)) {
    const read = await READERS[as ?? formatOf(path, site)]();
    const file = resolve(root, path);
    resolveInside(root, path, site.refuse);
    const text = decode(file, readBytes(file, options)).replace(/\r\n?/g, "\n");
    const { requirements, blocks } = findRequirements(blocksIn(text, read, shownPath(file)), shownPath(file), taken);
    if (requirements.length > 0) found.push({ requirements, spec: { path, blocks } });
  }
  if (found.length > 0) return found;
  const hint = "A requirement is a sentence with a keyword in capitals, such as MUST, SHOULD or MAY, outside code.";
  throw site.error(`there is no requirement in ${JSON.stringify(prose)}`, hint);
}

function blocksIn(text: string, read: (text: string) => Block[], file: string): Block[] {
  try {
    return read(text);
  } catch (error) {
    throw error instanceof RangeError ? new InvigilError("is nested too deeply", { place: { file } }) : error;
  }
}

/** A licence's disclaimer is all in capitals, and its SHALL is no keyword. */
const isShouted = (sentence: string): boolean => !/[a-z]/.test(sentence) && sentence.split(" ", 13).length > 12;

export function findRequirements(
  read: readonly Block[],
  file: string,
  taken: Map<string, number>,
): { requirements: Requirement[]; blocks: SpecBlock[] } {
  const requirements: Requirement[] = [];
  const blocks = read.map(({ type, depth, text }) => ({
    type,
    depth,
    text,
    marks: [] as SpecBlock["marks"][number][],
  }));
  let section: string | undefined;
  for (const [at, block] of read.entries()) {
    if (block.type === "heading") section = block.text;
    if (block.type === "heading" || levelIn(block.masked) === undefined) continue;
    for (const [start, end] of sentencesOf(block)) {
      const sentence = block.masked.slice(start, end);
      const level = levelIn(sentence);
      if (level === undefined || definesKeywords(sentence) || isShouted(sentence)) continue;
      const items = sentence.endsWith(":") ? itemsAfter(read, at) : [];
      const text = [block.text.slice(start, end), ...items.map((item) => `• ${item.text}`)].join(" ");
      const id = idOf(text, section, taken);
      requirements.push({ id, level, text, section, place: { file, line: block.lineAt(start) } });
      blocks[at]?.marks.push([start, end, id]);
      for (const [n, item] of items.entries()) blocks[at + 1 + n]?.marks.push([0, item.text.length, id]);
    }
  }
  return { requirements, blocks };
}

/** The list that completes a sentence such as "A client MUST:", as far as its items are no requirements themselves. */
function itemsAfter(blocks: readonly Block[], at: number): Block[] {
  const { depth } = blocks[at] as Block;
  const completes = (next?: Block): boolean => next?.type === "item" && next.depth > depth && !levelIn(next.masked);
  let end = at + 1;
  while (completes(blocks[end])) end++;
  return blocks.slice(at + 1, end);
}

/** It rests on the sentence and on its heading without the number, so that no change elsewhere in the spec moves it. */
function idOf(text: string, section = "", taken: Map<string, number>): string {
  const title = section.replace(/^(?:Appendix [A-Z]|[A-Z](?=\.)|\d+)(?:\.\d+)*[.:)]?\s+/, "").toLowerCase();
  const slug = (title.match(/[\p{L}\p{N}]+/gu) ?? ["spec"]).slice(0, 5).join("-");
  const id = `${slug}~${sha256(wordsOf(text)).slice(0, 6)}`;
  const count = (taken.get(id) ?? 0) + 1;
  taken.set(id, count);
  return count === 1 ? id : `${id}-${count}`;
}
