// Splits HTML where CommonMark's test runner does, on Python 3.11. A tokenizer that follows the HTML standard won't do:
// the spec's examples hold broken markup on purpose, and it would drop or repair what that runner compares.

export type Attribute = readonly [name: string, value: string | undefined];

export type Token =
  /** `markup` is a comment, a declaration or a processing instruction. A `reference` lacks its `&` and `;`. */
  | { readonly type: "text" | "reference" | "markup" | "cdata"; readonly text: string }
  | { readonly type: "start" | "empty"; readonly name: string; readonly attributes: readonly Attribute[] }
  | { readonly type: "end"; readonly name: string };

/** White space as Python has it, for a character class. Unlike `\s`, it has four separators and U+0085, and no BOM. */
export const PYTHON_SPACES = String.raw`\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;

const S = `[${PYTHON_SPACES}]`;
const sticky = (source: string): RegExp => new RegExp(source, "y");

const PLAIN = /[^<&]+/y;
const NAMED = /&([a-z][a-z\d.-]*)(?:;|(?=[^a-z\d]))/iy;
const NUMERIC = /&(#\d+|#x[\da-f]+)(?:;|(?=[^\da-f]))/iy;
const TAG_NAME = /[a-z][^\t\n\f\r />\0]*/iy;
const BETWEEN = sticky(`(?:${S}|/(?!>))*`);
const ATTRIBUTE_NAME = sticky(`(?<=["'/${PYTHON_SPACES}])[^/>${PYTHON_SPACES}][^/>=${PYTHON_SPACES}]*`);
const ATTRIBUTE_VALUE = sticky(`${S}*=+${S}*(?:"([^"]*)"|'([^']*)'|(?!["'])([^>${PYTHON_SPACES}]*))`);
const OPEN_QUOTE = sticky(`=(["'])`);
const PLAIN_END_TAG = new RegExp(`^${S}*([a-zA-Z][\\w.:-]*)${S}*$`);
const COMMENT_END = new RegExp(`--${S}*>`, "g");
const TAG_END = />/g;
const ANYTHING = /[\s\S]/;
const RAW_TEXT_ENDS = new Map(["script", "style"].map((name) => [name, new RegExp(`</${S}*${name}${S}*>`, "gi")]));

export function htmlTokensOf(html: string): Token[] {
  const scanner = new Scanner();
  for (const piece of piecesOf(html)) {
    if (piece.startsWith("<![CDATA")) scanner.tokens.push({ type: "cdata", text: piece });
    else scanner.add(piece);
  }
  scanner.finish();
  return scanner.tokens;
}

/** The runner hands its parser a tag, a run of text or a one-line CDATA section at a time. */
function* piecesOf(html: string): Generator<string> {
  const found = new Map<string, number>();
  // Positions only grow, so each mark's last one is reused, and a text that lacks the mark is searched once.
  const next = (mark: string, from: number): number => {
    if ((found.get(mark) ?? -1) < from) found.set(mark, (html.indexOf(mark, from) + 1 || Infinity) - 1);
    return found.get(mark) as number;
  };
  for (let at = 0, end = 0; at < html.length; at = end) {
    if (html[at] !== "<") end = next("<", at);
    else if (html.startsWith("<![CDATA[", at) && next("]]>", at) < next("\n", at)) end = next("]]>", at) + 3;
    else if (next(">", at) < Infinity) end = next(">", at) + 1;
    else {
      // It loses a < that no > follows.
      end = at + 1;
      continue;
    }
    yield html.slice(at, end);
  }
}

/** Each `read` method takes one token, or returns what a later piece must hold for it to go on. */
class Scanner {
  readonly tokens: Token[] = [];
  private text = "";
  private at = 0;
  private awaited: RegExp | undefined;
  /** Inside a script or a style, its end tag. */
  private rawTextEnd: RegExp | undefined;
  /** Remembered, so that many unclosed comments take one search. */
  private lacksCommentEnd = false;

  add(piece: string): void {
    this.text += piece;
    if (this.awaited && piece.search(this.awaited) === -1) return;
    this.lacksCommentEnd = false;
    do this.awaited = this.read();
    while (!this.awaited && this.at < this.text.length);
    this.text = this.text.slice(this.at);
    this.at = 0;
  }

  /** What never ends is text. An unclosed script or style is lost. */
  finish(): void {
    const { text } = this;
    while (this.at < text.length) {
      const isTag = text[this.at] === "<";
      if (!this.read()) continue;
      if (this.rawTextEnd) return;
      if (isTag) this.takeText(text.indexOf(">", this.at) + 1 || text.length);
      else {
        if (/^&[a-z]$/i.test(text.slice(this.at))) this.at++;
        this.takeText(text.length);
      }
    }
  }

  private read(): RegExp | undefined {
    if (this.rawTextEnd) return this.readRawText(this.rawTextEnd);
    const plain = this.match(PLAIN, this.at);
    if (plain) return this.takeText(this.at + plain[0].length);
    if (this.text[this.at] === "&") return this.readReference();
    if (this.match(TAG_NAME, this.at + 1)) return this.readStartTag();
    if (this.text.startsWith("<!--", this.at)) return this.readComment();
    return /[/?!]/.test(this.text.charAt(this.at + 1)) ? this.readOtherTag() : this.takeText(this.at + 1);
  }

  private readRawText(ending: RegExp): RegExp | undefined {
    const end = this.match(ending, this.at);
    if (!end) return ending;
    this.rawTextEnd = undefined;
    return this.takeText(end.index);
  }

  private readReference(): RegExp | undefined {
    const { text, at } = this;
    const found = this.match(NAMED, at) ?? this.match(NUMERIC, at);
    if (found) return this.take({ type: "reference", text: found[1] as string }, at + found[0].length);
    if (text[at + 1] !== "#") return /^[a-z]?$/i.test(text.charAt(at + 1)) ? ANYTHING : this.takeText(at + 1);
    // Digits may still come, and end the reference with the next piece.
    if (!text.includes(";", at)) return /^&#x?[\da-f]*$/i.test(text.slice(at)) ? ANYTHING : /;/;
    this.takeText(at + 2);
    return ANYTHING;
  }

  private readStartTag(): RegExp | undefined {
    let end = this.at + 1;
    const next = (pattern: RegExp): RegExpExecArray | null => {
      const found = this.match(pattern, end);
      end += found?.[0].length ?? 0;
      return found;
    };
    const name = (next(TAG_NAME) as RegExpExecArray)[0].toLowerCase();
    const attributes: Attribute[] = [];
    for (let key = next(BETWEEN) && next(ATTRIBUTE_NAME); key; key = next(BETWEEN) && next(ATTRIBUTE_NAME)) {
      const value = next(ATTRIBUTE_VALUE);
      attributes.push([key[0].toLowerCase(), value?.[1] ?? value?.[2] ?? value?.[3]]);
      const quote = value ? undefined : this.match(OPEN_QUOTE, end)?.[1];
      if (quote) return new RegExp(quote);
    }
    if (end === this.text.length) return ANYTHING;
    if (this.text.startsWith("/>", end)) return this.take({ type: "empty", name, attributes }, end + 2);
    if (this.text[end] !== ">") return this.takeText(end);
    this.rawTextEnd = RAW_TEXT_ENDS.get(name);
    return this.take({ type: "start", name, attributes }, end + 1);
  }

  private readComment(): RegExp | undefined {
    const end = this.lacksCommentEnd ? null : this.match(COMMENT_END, this.at + 4);
    if (end)
      return this.take(
        { type: "markup", text: `${this.text.slice(this.at, end.index)}-->` },
        end.index + end[0].length,
      );
    this.lacksCommentEnd = true;
    return COMMENT_END;
  }

  /** An end tag, a declaration or a processing instruction. What is malformed becomes a comment. */
  private readOtherTag(): RegExp | undefined {
    const close = this.match(TAG_END, this.at)?.index;
    if (close === undefined) return TAG_END;
    const whole = this.text.slice(this.at, close + 1);
    const inner = whole.slice(2, -1);
    if (whole === "</>") return this.take(undefined, close + 1);
    const name = whole[1] === "/" && (PLAIN_END_TAG.exec(inner)?.[1] ?? this.match(TAG_NAME, this.at + 2)?.[0]);
    if (name) return this.take({ type: "end", name: name.toLowerCase() }, close + 1);
    return this.take(
      { type: "markup", text: /^<(?:\?|!\[|!doctype)/i.test(whole) ? whole : `<!--${inner}-->` },
      close + 1,
    );
  }

  private match(pattern: RegExp, from: number): RegExpExecArray | null {
    pattern.lastIndex = from;
    return pattern.exec(this.text);
  }

  private takeText(end: number): undefined {
    return this.take(end > this.at ? { type: "text", text: this.text.slice(this.at, end) } : undefined, end);
  }

  private take(token: Token | undefined, end: number): undefined {
    if (token) this.tokens.push(token);
    this.at = end;
  }
}
