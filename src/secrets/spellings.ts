// The ways in which a text may be written down.

/** One escape of JSON, a programming language, a URL or HTML, or something that a reader passes over. */
export const ESCAPE: RegExp = new RegExp(
  [
    String.raw`\\(?:u\{[\da-f]{1,5}\}|u[\da-f]{4}|x[\da-f]{2}|[0-3][0-7]{2}|[^])`,
    String.raw`%[\da-f]{2}`,
    String.raw`&(?:#\d{1,6}|#x[\da-f]{1,5}|amp|lt|gt|quot|apos);`,
    // A colour code, the high byte of UTF-16, and the white space in wrapped Base64.
    String.raw`\x1b\[[\d;]*m|\0|\s(?<=[\w+/]{60}\s)\s*`,
  ].join("|"),
  "gi",
);

const NAMED: Readonly<Record<string, string>> = {
  "\\n": "\n",
  "\\r": "\r",
  "\\t": "\t",
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&apos;": "'",
};

/** What an `ESCAPE` stands for. A byte becomes the character of that number. */
export function unescapeOne(written: string): string {
  const [, hex, decimal, octal] = /^(?:(?:\\u\{?|\\x|%|&#x)([\da-f]+)|&#(\d+)|\\(\d{3}))/i.exec(written) ?? [];
  const digits = hex ?? decimal ?? octal;
  if (digits !== undefined) return String.fromCodePoint(Number.parseInt(digits, hex ? 16 : decimal ? 10 : 8));
  return NAMED[written] ?? (written.startsWith("\\") ? written.slice(1) : "");
}

/** Most texts have no escape, and `replace` with a function takes several times as long as `search` to find none. */
export const unescaped = (text: string): string => (text.search(ESCAPE) < 0 ? text : text.replace(ESCAPE, unescapeOne));

export interface Spelling {
  readonly text: string;
  /** In Base64, whether the character before it, or after it, holds some of its bits too. */
  readonly sharesStart?: boolean;
  readonly sharesEnd?: boolean;
}

/** The texts to look for, both in a text as it is and once its escapes are undone. */
export function spellingsOf(value: string): Spelling[] {
  const bytes = Buffer.from(value);
  const hex = bytes.toString("hex");
  const escaped = [JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())];
  const plain = [value, bytes.toString("latin1")].flatMap((text) => [text, text.replaceAll(" ", "+")]);
  // Header names, hosts and normalizers change letter case. A plain word in another case is likely to be just that word.
  const cased = /^[A-Za-z][a-z]*$/.test(value) ? [] : plain.flatMap((text) => [text.toLowerCase(), text.toUpperCase()]);
  const texts = new Set([...plain, ...plain.map(unescaped), ...escaped, ...cased, hex, hex.toUpperCase()]);
  return [...Array.from(texts, (text) => ({ text })), ...[...new Set([value, ...escaped])].flatMap(inBase64)];
}

/** Inside longer data, a text has three spellings, by where in a group of three bytes it starts. */
function inBase64(text: string): Spelling[] {
  return [0, 1, 2].flatMap((offset) => {
    const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(text)]);
    const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    const [standard, forUrls] = [bytes.toString("base64"), bytes.toString("base64url")];
    const forms = new Set([standard, standard.toLowerCase(), forUrls].map((all) => all.slice(start, end)));
    return Array.from(forms, (form) => ({ text: form, sharesStart: offset > 0, sharesEnd: bytes.length % 3 > 0 }));
  });
}
