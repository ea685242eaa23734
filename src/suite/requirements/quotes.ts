// How a citation finds its requirement.
import { printPlace } from "../../errors.ts";
import { once } from "../../once.ts";
import { nearest } from "../../text/nearest.ts";
import { clipped } from "../../text/visible.ts";
import type { Requirement } from "../suite.ts";

/** A word, or one other character. Scripts that are written without spaces have no words to keep whole. */
const TOKEN = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+|[^\s_]/gu;
/** The spec's own id for a rule, such as R-7 in "[R-7] A client MUST wait" or "R-7: A client MUST wait". */
const LABEL = /^[*`[(]*([A-Za-z][\w.-]*\d)[*`]*[\]):]/;
const SHOWN = 5;

/**
 * A text without its white space, emphasis and link targets, and with a space around each word. A quote then fits only
 * whole words, so that "valid" is not found in "invalid", nor "at most 4" in "at most 40".
 */
export function wordsOf(text: string): string {
  const plain = text
    .normalize()
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/[*`\\•]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
  return ` ${(plain.match(TOKEN) ?? []).join(" ")} `;
}

/** `refuse` gets words that follow the citation, such as "is in no requirement". */
export type Finder = (citation: string, refuse: (cause: string, hint: string) => never) => Requirement;

export function finderOf(requirements: readonly Requirement[]): Finder {
  const known = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  const texts = once(() => requirements.map(({ text }) => wordsOf(text)));
  const labels = once(() => requirements.map(({ id, text }) => LABEL.exec(text)?.[1] ?? id));
  const idForms = once(() => new Set([...requirements.map(({ id }) => id), ...labels()].map(formOf)));
  return (citation, refuse) => {
    const earlier = known.get(citation);
    if (earlier) return earlier;
    const quote = wordsOf(citation);
    // The id of a rule that is gone must not pass as a quote from another rule that mentions it.
    const isId = idForms().has(formOf(citation));
    const fitting = requirements.filter((_, at) => (isId ? labels()[at] === citation : texts()[at]?.includes(quote)));
    if (fitting.length > 1) {
      const lines = ["Quote more of the one that is meant, or give its id:", ...fitting.slice(0, SHOWN).map(describe)];
      return refuse(`is in ${fitting.length} requirements`, lines.join("\n  "));
    }
    if (fitting[0] === undefined) {
      const id = nearest(
        citation,
        requirements.map((each) => each.id),
      );
      const near = id === undefined ? requirements[nearestText(quote, texts())] : known.get(id);
      return refuse("fits no requirement", `The nearest is:\n  ${describe(near as Requirement)}`);
    }
    known.set(citation, fitting[0]);
    return fitting[0];
  };
}

/** Ids such as R-7 and R-12.1 have one form. */
const formOf = (id: string): string => id.replace(/\d+(?:\.\d+)*/g, "0");

const describe = ({ id, text, place }: Requirement): string =>
  `${place ? `${printPlace(place)}  ` : ""}${id}  ${clipped(text, 400)}`;

/** The position of the text that has the most of a quote's words, and of its pairs of words. */
function nearestText(quote: string, texts: readonly string[]): number {
  const words = quote.trim().toLowerCase().split(" ");
  const parts = [...words, ...words.slice(1).map((word, at) => `${words[at]} ${word}`)];
  const scores = texts
    .map((text) => text.toLowerCase())
    .map((text) => parts.reduce((sum, part) => sum + (text.includes(` ${part} `) ? part.length : 0), 0));
  return scores.indexOf(scores.reduce((best, score) => Math.max(best, score)));
}
