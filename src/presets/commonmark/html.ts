import { characterEntitiesHtml4 } from "character-entities-html4";
import { decodeHTML } from "entities/decode";
import { byCodePoint } from "../../json/index.ts";
import { escapeMarks } from "../../text/xml.ts";
import { type Attribute, htmlTokensOf, PYTHON_SPACES, type Token } from "./html-tokens.ts";

/** The elements around whose tags CommonMark's test runner overlooks white space. */
const BLOCKS = new Set(
  `article aside blockquote body button canvas caption col colgroup dd div dl dt embed fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr iframe li map object ol output p pre progress script section style table tbody
  td textarea tfoot th thead tr ul video`.split(/\s+/),
);

const SPACE = new RegExp(`[${PYTHON_SPACES}]`);
const SPACE_RUNS = new RegExp(`[${PYTHON_SPACES}]+`, "g");

/** A spelling that two pieces of HTML share if CommonMark's test runner takes them for the same. */
export function normalizeAsUpstream(html: string): string {
  const parts: string[] = [];
  let previous: Token | undefined;
  let isPreformatted = false;
  for (const token of htmlTokensOf(html)) {
    if ("name" in token) {
      const isEnd = token.type === "end";
      if (token.name === "pre") isPreformatted = !isEnd;
      if (BLOCKS.has(token.name) && !(isEnd && token.name === "pre")) trimEnd(parts);
      parts.push(isEnd ? `</${token.name}>` : `<${token.name}${spellAttributes(token.attributes)}>`);
    } else if (token.type === "text") parts.push(spellText(token.text, previous, isPreformatted));
    else parts.push(token.type === "reference" ? spellReference(token.text) : token.text);
    if (token.type !== "cdata") previous = token;
  }
  return parts.join("");
}

function trimEnd(parts: string[]): void {
  for (let last = parts.pop(); last !== undefined; last = parts.pop()) {
    let end = last.length;
    while (SPACE.test(last.charAt(end - 1))) end--;
    if (end === 0) continue;
    parts.push(last.slice(0, end));
    return;
  }
}

function spellText(written: string, previous: Token | undefined, isPreformatted: boolean): string {
  const tag = previous && "name" in previous ? previous.name : "";
  const text = tag === "br" ? written.replace(/^\n+/, "") : written;
  if (isPreformatted) return text;
  const collapsed = text.replace(SPACE_RUNS, " ");
  return BLOCKS.has(tag) ? collapsed.replace(previous?.type === "start" ? /^ / : /^ | $/g, "") : collapsed;
}

function spellAttributes(attributes: readonly Attribute[]): string {
  const escaped = (value: string): string => escapeMarks(value, /[<>&"']/g);
  return attributes
    .map(([name, value]): Attribute => [name, value && decodeAttribute(value)])
    .sort(([a, x = ""], [b, y = ""]) => byCodePoint(a, b) || byCodePoint(x, y))
    .map(([name, value]) => (value === undefined ? ` ${name}` : ` ${name}="${escaped(value)}"`))
    .join("");
}

/** A reference to one of these, in an attribute, stands for nothing. */
const LEADING_DROPPED = /^(?![\0\t\n\f\r\x80-\x9f])[\p{Control}\p{Noncharacter_Code_Point}]/u;

const decodeAttribute = (value: string): string =>
  value.replace(/&[^&]*/g, (part) =>
    part[1] === "#" ? decodeHTML(part).replace(LEADING_DROPPED, "") : decodeHTML(part),
  );

/** In text the runner knows only HTML 4's names, and only a lower-case x. */
function spellReference(name: string): string {
  let character = Object.hasOwn(characterEntitiesHtml4, name) ? characterEntitiesHtml4[name] : undefined;
  if (/^#[\dx]/.test(name)) {
    const point = Number(`0${name.slice(1)}`);
    // Two halves of a surrogate pair must not join into a character.
    if (point >= 0xd800 && point <= 0xdfff) return `&#${point};`;
    if (point <= 0x10ffff) character = String.fromCodePoint(point);
  }
  return character === undefined ? `&${name.replace("#", "")};` : escapeMarks(character, /[<>&"]/);
}
