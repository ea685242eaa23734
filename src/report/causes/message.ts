import { quoteRegex } from "../../text/regex.ts";

const MASK = "…";
const LONGEST = 500;
/** A shorter input may be a word of the message by chance. */
const DISTINCTIVE = 4;

// An apostrophe, as in "can't", opens nothing.
const QUOTED = /(?<![\p{L}\d])(?:[bu]?(['"`])(.*?)\1(?![\p{L}\d])|“(.*?)”|‘(.*?)’)/gu;
// An object may have lost its end, where the message was cut.
const PRINTED_DATA = /\{['"].*…$|\{.*\}|(?<![\w\]])\[(?!Errno|[A-Z_]+\]).*\]/g;
const HASH_OR_UUID = /(?<!\w|\d\.)(?=[\d-]*[a-f])[\da-f]{7,}(?:-[\da-f]{4,})*\b/gi;
const NUMBER = /(?<![\w.])[-+]?\d(?:[\w.+-]*\w)?|\d+\b/g;

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

/**
 * An error's message without what differs from one case to the next: numbers, hashes, quoted parts, printed data and the case's
 * own `texts`. A quoted part that names the `kind` stays, since each function that is missing is a cause of its own.
 */
export function maskMessage(message: string, texts: readonly string[], kind = ""): string {
  const first = firstLineOf(message);
  const line = first.length > LONGEST ? first.slice(0, LONGEST) + MASK : first;
  const names = kind === "" ? [] : [kind, kind.slice(kind.lastIndexOf(".") + 1)].map(lettersOf);
  return withoutTexts(line, texts)
    .replace(PRINTED_DATA, MASK)
    .replace(QUOTED, (whole, _mark, ...parts) => {
      const name = lettersOf(parts[0] ?? parts[1] ?? parts[2]);
      return name.length > 1 && names.includes(name) ? whole : MASK;
    })
    .replace(HASH_OR_UUID, MASK)
    .replace(NUMBER, MASK)
    .replace(/…(?:[\s,]*…)+/g, MASK)
    .replace(/:\s*$/, `: ${MASK}`)
    .trim()
    .toWellFormed();
}

function withoutTexts(line: string, texts: readonly string[]): string {
  // What follows a colon is often a part of the input, and without quotes.
  const tail = [...line.matchAll(/: /g)]
    .map(({ index }) => index + 2)
    .find((start) => start < line.length && texts.some((text) => text.includes(line.slice(start).trim())));
  const whole = texts.filter((text) => text.length >= DISTINCTIVE && line.includes(text));
  return whole
    .sort((a, b) => b.length - a.length)
    .reduce(
      (rest, text) => rest.replace(new RegExp(`(?<!\\w)${quoteRegex(text)}(?!\\w)`, "g"), MASK),
      tail === undefined ? line : line.slice(0, tail) + MASK,
    );
}

const firstLineOf = (text: string): string => /\S.*/.exec(text)?.[0] ?? "";
