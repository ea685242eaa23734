// Which sentences of a spec are requirements, and what their ids are.

import { groupBy } from "../../group-by.ts";
import { sha256 } from "../../json/digest.ts";
import type { MarkedSpec, Requirement, SpecBlock } from "../suite.ts";
import { CELL_BREAK, type ProseBlock } from "./block.ts";
import { definesKeywords, levelIn, statesRule } from "./keywords.ts";
import { wordsOf } from "./quotes.ts";
import { type SentenceSpan, sentencesOf } from "./sentences.ts";

export interface ProseFile {
  /** Under the suite's root. */
  readonly path: string;
  /** As messages show it. */
  readonly file: string;
  readonly blocks: readonly ProseBlock[];
}

export interface Prose {
  readonly requirements: readonly Requirement[];
  readonly spec: MarkedSpec;
}

interface Found extends Requirement {
  id: string;
  /** What tells it from the same sentence elsewhere: its file and the headings above it, or else the text before it. */
  readonly context: readonly [outline: string, before: string];
  readonly spans: readonly (readonly [block: number, ...SentenceSpan])[];
}

/** Takes all of a suite's prose at once, since a sentence may be repeated in another file. */
export function findRequirements(files: readonly ProseFile[]): Prose[] {
  const found = files.map(findIn);
  separateRepeats(found.flat());
  return files.map(({ path, blocks: read }, at) => {
    const blocks = read.map(({ type, depth, text }) => ({ type, depth, text, marks: [] as Mark[] }));
    const requirements = (found[at] as Found[]).map(({ id, level, text, section, place, spans }) => {
      for (const [block, start, end] of spans) blocks[block]?.marks.push([start, end, id]);
      return { id, level, text, section, place };
    });
    return { requirements, spec: { path, blocks } };
  });
}

/** If repeats were only numbered, a new one would take over the id, and so the cases, of the one after it. */
function separateRepeats(found: readonly Found[]): void {
  const lengthen = (suffixOf: (repeat: Found, at: number) => string): void => {
    for (const same of groupBy(found, ({ id }) => id).values())
      if (same.length > 1) for (const [at, repeat] of same.entries()) repeat.id += `-${suffixOf(repeat, at)}`;
  };
  lengthen(({ context: [outline] }) => digestOf(outline));
  lengthen(({ context: [, before] }) => digestOf(before));
  lengthen((_, at) => String(at + 1));
}

type Mark = SpecBlock["marks"][number];

const digestOf = (text: string): string => sha256(wordsOf(text)).slice(0, 6);
const titleOf = ({ text }: ProseBlock): string =>
  text.replace(/^(?:Appendix [A-Z]|[A-Z](?=\.)|\d+)(?:\.\d+)*[.:)]?\s+/, "").toLowerCase();

/** A licence's disclaimer is all in capitals, and its SHALL is no keyword. */
const isDisclaimer = (sentence: string): boolean =>
  !/[a-z]/.test(sentence) && /\bNO EVENT\b|LIAB[LI]|WARRANT/.test(sentence);

function findIn({ path, file, blocks }: ProseFile): Found[] {
  const found: Found[] = [];
  let headings: ProseBlock[] = [];
  for (const [at, block] of blocks.entries()) {
    const { type, depth, masked } = block;
    if (type === "heading") headings = [...headings.filter((above) => above.depth < depth), block];
    if (levelIn(masked) === undefined || (type === "heading" && !statesRule(block.masked))) continue;
    const titles = headings.map(titleOf);
    const slug = (titles.at(-1)?.match(/[\p{L}\p{N}]+/gu) ?? ["spec"]).slice(0, 5).join("-");
    const sentences = sentencesOf(block);
    // "It MUST be set." says nothing without the name that its row starts with.
    const [name = ""] = type === "row" && masked.includes(CELL_BREAK) ? masked.split(CELL_BREAK, 1) : [];
    for (const [n, [start, end]] of sentences.entries()) {
      const sentence = masked.slice(start, end);
      const level = levelIn(sentence);
      if (level === undefined || definesKeywords(sentence) || isDisclaimer(sentence)) continue;
      const isOpen = /(?::|\b(?:MUST|SHALL|SHOULD|MAY|NOT))$/.test(sentence);
      const items = isOpen && type !== "heading" ? itemsAfter(blocks, at) : [];
      const lead = name !== "" && start > name.length && !levelIn(name) ? name.length + CELL_BREAK.length : 0;
      const own = block.text.slice(0, lead) + block.text.slice(start, end);
      const text = [own, ...items.map((item) => blocks[item]?.text)].join(" • ");
      const before = n > 0 ? block.text.slice(...(sentences[n - 1] as SentenceSpan)) : textBefore(blocks[at - 1]);
      found.push({
        id: `${slug}~${digestOf(text)}`,
        level,
        text,
        section: headings.at(-1)?.text,
        place: { file, line: block.lineAt(start) },
        context: [[path, ...titles].join(" / "), before],
        spans: [[at, start, end], ...items.map((item) => [item, 0, (blocks[item] as ProseBlock).text.length] as const)],
      });
    }
  }
  return found;
}

const textBefore = (block?: ProseBlock): string => (block === undefined || block.type === "heading" ? "" : block.text);

/** Where the items are that complete a sentence such as "A client MUST:". One with a keyword stands for itself. */
function itemsAfter(blocks: readonly ProseBlock[], at: number): number[] {
  const items: number[] = [];
  let ownerDepth = Infinity;
  for (let next = at + 1; ; next++) {
    const item = blocks[next];
    if (item?.type !== "item" || item.depth <= (blocks[at] as ProseBlock).depth) return items;
    if (item.depth > ownerDepth) continue;
    ownerDepth = levelIn(item.masked) ? item.depth : Infinity;
    if (ownerDepth === Infinity) items.push(next);
  }
}
