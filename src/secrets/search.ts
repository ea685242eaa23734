// Where in a text the secrets lie.
import { groupBy } from "../group-by.ts";
import { once } from "../once.ts";
import { quoteRegex } from "../text/regex.ts";
import { type Secret, SHORTEST_SECRET } from "./find.ts";
import { ESCAPE, type Spelling, spellingsOf, unescaped, unescapeOne } from "./spellings.ts";

export interface SecretSpan {
  readonly start: number;
  readonly end: number;
  readonly secret: Secret;
}

type Wanted = Spelling & { readonly secret: Secret };

/** Escapes nest: a URL in JSON, in a message that is itself quoted. */
const MOST_LAYERS = 3;
/** The least of a secret that is recognised beside a cut. */
const LEAST_PART = 4;
/** Where a program has cut a text short, with the quote, or the half of an escape, that it left there. */
const CUT = /(?:%[\da-f]?|\\{1,8}(?:[ux][\da-f]{0,3})?|&#?\w{0,5})?["']?(?:…|\.\.\.)["']?/gi;
/** A word, a number or a rule, such as any text may have before its dots. */
const ORDINARY = /^(?:[A-Za-z][a-z]*|[A-Z]+|\d+|\W+)$/;

/** Spans may overlap, and come in no order. */
export function secretFinder(secrets: readonly Secret[]): (text: string) => SecretSpan[] {
  const all = secrets
    .flatMap((secret) => spellingsOf(secret.value).map((spelling): Wanted => ({ ...spelling, secret })))
    .filter(({ text }) => text.length >= LEAST_PART);
  const byHead = groupBy(all, ({ text }) => text.slice(0, LEAST_PART));
  const head = new RegExp([...byHead.keys()].map(quoteRegex).join("|"), "g");
  const byPart = once(() => indexByPart(all));

  const wholeIn = (text: string): SecretSpan[] => {
    const spans: SecretSpan[] = [];
    for (let found = head.exec(text); found; found = head.exec(text)) {
      const { index } = found;
      head.lastIndex = index + 1;
      for (const wanted of byHead.get(found[0]) ?? [])
        if (text.startsWith(wanted.text, index)) spans.push(spanOf(wanted, text, index));
    }
    return spans;
  };
  const search = (text: string, layers = MOST_LAYERS): SecretSpan[] => {
    if (text.length <= LEAST_PART) return [];
    const isCut = text.includes("…") || text.includes("...");
    const spans = isCut ? wholeIn(text).concat(partsIn(text, byPart())) : wholeIn(text);
    const inner = layers > 0 ? unescaped(text) : text;
    return inner === text ? spans : spans.concat(beforeUnescaping(text, search(inner, layers - 1)));
  };
  return search;
}

function spanOf({ text: spelling, sharesStart, sharesEnd, secret }: Wanted, text: string, at: number): SecretSpan {
  const end = at + spelling.length;
  const [rest = ""] = (sharesEnd && /^[\w+/-]={0,2}/.exec(text.slice(end, end + 3))) || [];
  return { start: sharesStart && /[\w+/-]/.test(text.charAt(at - 1)) ? at - 1 : at, end: end + rest.length, secret };
}

/** By each of their shortest parts, so that a text with many cuts is not held against every spelling at each. */
function indexByPart(all: readonly Wanted[]): Map<string, Set<Wanted>> {
  const index = new Map<string, Set<Wanted>>();
  for (const wanted of all) {
    for (let at = 0; at + LEAST_PART <= wanted.text.length; at++) {
      const part = wanted.text.slice(at, at + LEAST_PART);
      index.set(part, (index.get(part) ?? new Set<Wanted>()).add(wanted));
    }
  }
  return index;
}

/** The start of a secret before a cut, its end after one, and its middle between two. */
function partsIn(text: string, byPart: ReadonlyMap<string, ReadonlySet<Wanted>>): SecretSpan[] {
  const spans: SecretSpan[] = [];
  let start = 0;
  for (const cut of [...text.matchAll(CUT), undefined]) {
    const end = cut?.index ?? text.length;
    const piece = text.slice(start, end);
    const edges = [piece.slice(0, LEAST_PART), piece.slice(-LEAST_PART)];
    for (const { text: whole, secret } of edges.flatMap((edge) => [...(byPart.get(edge) ?? [])])) {
      const [before, after] = [cut ? overlap(piece, whole) : 0, start > 0 ? overlap(whole, piece) : 0];
      if (isTelling(whole.slice(0, before), whole)) spans.push({ start: end - before, end, secret });
      if (isTelling(piece.slice(0, after), whole)) spans.push({ start, end: start + after, secret });
      if (cut && start > 0 && whole.includes(piece) && isTelling(piece, whole)) spans.push({ start, end, secret });
    }
    start = end + (cut?.[0].length ?? 0);
  }
  return spans;
}

/** "Running test..." gives nothing away of the secret "test-4f9c2e71". */
const isTelling = (part: string, whole: string): boolean =>
  part !== "" && (part.length >= Math.min(SHORTEST_SECRET, whole.length / 2) || !ORDINARY.test(part));

/** The length of the longest text that ends `left` and starts `right`, or 0 if that is too short to tell. */
function overlap(left: string, right: string): number {
  const head = right.slice(0, LEAST_PART);
  for (let at = left.indexOf(head, left.length - right.length); at !== -1; at = left.indexOf(head, at + 1))
    if (right.startsWith(left.slice(at))) return left.length - at;
  return 0;
}

/** Moves spans from `unescaped(text)` to `text`. */
function beforeUnescaping(text: string, spans: readonly SecretSpan[]): SecretSpan[] {
  const offsets = spans.flatMap(({ start, end }) => [start, end]).sort((a, b) => b - a);
  const moved = new Map<number, number>();
  let shift = 0;
  const moveUpTo = (limit: number): void => {
    for (let offset = offsets.at(-1); offset !== undefined && offset + shift <= limit; offset = offsets.at(-1))
      moved.set(offset, (offsets.pop() as number) + shift);
  };
  for (const { 0: written, index } of text.matchAll(ESCAPE)) {
    moveUpTo(index);
    if (offsets.length === 0) break;
    shift += written.length - unescapeOne(written).length;
  }
  moveUpTo(Infinity);
  return spans.map(({ start, end, secret }) => ({
    start: moved.get(start) as number,
    end: moved.get(end) as number,
    secret,
  }));
}
