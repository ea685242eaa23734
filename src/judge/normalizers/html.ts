// Only what is well formed is respelt. A parser would drop or repair the rest, and so make different text equal.
import { decodeHTMLAttribute, decodeHTMLStrict } from "entities/decode";
import { byCodePoint } from "../../json/index.ts";
import { escapeMarks } from "../../text/xml.ts";

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** White space on either side of their tags is not drawn. */
const BLOCKS = names(
  `article aside blockquote body caption col colgroup dd div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5
  h6 head header hgroup hr html li ol p pre section table tbody td tfoot th thead tr ul`,
);
/** They stand in a line of text, so only the white space inside their tags is not drawn. */
const BOXES = names("button canvas object progress video");
const VOID = names("area base br col embed hr img input link meta source track wbr");
const PREFORMATTED = names("pre listing");
/** What they hold is not markup. */
const RAW_TEXT = names("script style textarea title xmp iframe noembed noframes plaintext");

const S = String.raw`[\t\n\f\r ]`;
const TAG_NAME = String.raw`[a-zA-Z][^\t\n\f\r /><]*`;
const MARKUP_START = /<[a-zA-Z/!?]/g;
const START_TAG = new RegExp(`<(${TAG_NAME})`, "y");
const ATTRIBUTE = new RegExp(
  String.raw`${S}+([^\t\n\f\r "'/>=]+)(?:${S}*=${S}*(?:"([^"]*)"|'([^']*)'|([^\t\n\f\r "'>][^\t\n\f\r >]*)))?`,
  "y",
);
const START_TAG_END = new RegExp(`${S}*(/?)>`, "y");
const END_TAG = new RegExp(`</(${TAG_NAME})${S}*>`, "y");
/** A comment, a CDATA section, a declaration or a processing instruction. */
const OTHER = /<!--[\s\S]*?-->|<!\[CDATA\[[\s\S]*?\]\]>|<(?!!--|!\[CDATA\[)[!?][^>]*>/y;
const SPACE_RUNS = new RegExp(`${S}+`, "g");

interface Markup {
  readonly spelling: string;
  readonly end: number;
  /** Only of a tag. */
  readonly name?: string;
  readonly isEnd?: boolean;
}

/** A spelling that two pieces of HTML share only if they differ in nothing but layout, quoting and escapes. */
export function normalizeHtml(html: string): string {
  const parts: string[] = [];
  let [at, preformatted] = [0, 0];
  let previous: Markup | undefined;
  const open = new Map<string | undefined, number>();
  while (at < html.length) {
    const start = matchAt(MARKUP_START, html, at)?.index ?? html.length;
    let markup = markupAt(html, start);
    const depth = (open.get(markup?.name) ?? 0) + (markup?.isEnd ? -1 : 1);
    // An end tag that closes nothing is no edge of a block.
    if (markup && depth < 0) markup = { spelling: markup.spelling, end: markup.end };
    else open.set(markup?.name, depth);
    const text = html.slice(at, start);
    parts.push(spellReferences(preformatted > 0 ? text : withoutLayout(text, previous, markup)));
    if (markup === undefined) return parts.join("") + html.slice(start);
    const { spelling, end, name = "", isEnd } = markup;
    if (PREFORMATTED.has(name)) preformatted = Math.max(0, preformatted + (isEnd ? -1 : 1));
    const isRaw = RAW_TEXT.has(name) && !isEnd;
    at = isRaw ? (matchAt(new RegExp(`</${name}(?:${S}|[/>])`, "gi"), html, end)?.index ?? html.length) : end;
    const held = html.slice(end, at);
    parts.push(spelling + (name === "title" ? spellReferences(held.replace(SPACE_RUNS, " ")) : held));
    previous = markup;
  }
  return parts.join("");
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const inLowerCase = (name: string): string => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** Undefined if it is malformed. */
function markupAt(html: string, start: number): Markup | undefined {
  const other = matchAt(OTHER, html, start)?.[0];
  if (other) return { spelling: other, end: start + other.length };
  const closing = matchAt(END_TAG, html, start);
  const tag = closing ?? matchAt(START_TAG, html, start);
  if (tag === null) return undefined;
  const name = inLowerCase(tag[1] as string);
  let end = start + tag[0].length;
  if (closing) return { spelling: `</${name}>`, end, name, isEnd: true };
  const attributes: [name: string, rest: string][] = [];
  for (let found = matchAt(ATTRIBUTE, html, end); found; found = matchAt(ATTRIBUTE, html, end)) {
    const value = found[2] ?? found[3] ?? found[4];
    attributes.push([inLowerCase(found[1] as string), value === undefined ? "" : `="${spellValue(value)}"`]);
    end += found[0].length;
  }
  const last = matchAt(START_TAG_END, html, end);
  if (last === null) return undefined;
  // Of a repeated attribute the first counts, so repeats keep their order.
  const sorted = attributes.sort(([a], [b]) => byCodePoint(a, b)).map(([key, rest]) => ` ${key}${rest}`);
  return { spelling: `<${name}${sorted.join("")}${VOID.has(name) ? "" : last[1]}>`, end: end + last[0].length, name };
}

function withoutLayout(text: string, before: Markup | undefined, after: Markup | undefined): string {
  const isEdge = (markup: Markup | undefined, isEnd: boolean): boolean =>
    BLOCKS.has(markup?.name ?? "") || (BOXES.has(markup?.name ?? "") && Boolean(markup?.isEnd) === isEnd);
  let collapsed = text.replace(SPACE_RUNS, " ");
  if (collapsed.startsWith(" ") && (isEdge(before, false) || before?.name === "br")) collapsed = collapsed.slice(1);
  return collapsed.endsWith(" ") && isEdge(after, true) ? collapsed.slice(0, -1) : collapsed;
}

/** Every reference that is out of range gives U+FFFD, so those stay as they are written. */
const respelt = (written: string, decoded: string, marks: RegExp): string =>
  decoded.includes("\ufffd") ? written : escapeMarks(decoded, marks);

/** A mark that is not escaped stays so. A reference just after one stays too, or the two could spell a tag or a reference. */
const spellReferences = (text: string): string =>
  text.replace(/(?:<|&#?\w*(?=&))(?:&#?\w*;?)+|(&#?\w+;)/g, (written, reference: string | undefined) => {
    const decoded = reference ? decodeHTMLStrict(written) : written;
    return decoded === written ? written : respelt(written, decoded, /[<>&"]/g);
  });

const spellValue = (value: string): string =>
  value.replace(/&#?\w*[;=]?|[<>"']/g, (written) => respelt(written, decodeHTMLAttribute(written), /[<>&"']/g));
