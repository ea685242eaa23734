// The keywords of BCP 14 (RFC 2119 and RFC 8174).
import { LEVELS, type Level } from "../../judge/level.ts";

const LEVEL_OF_WORD: ReadonlyMap<string, Level> = new Map([
  ["MUST", "must"],
  ["SHALL", "must"],
  ["REQUIRED", "must"],
  ["SHOULD", "should"],
  ["RECOMMENDED", "should"],
  ["MAY", "may"],
  ["OPTIONAL", "may"],
]);

const WORD = `(?:${[...LEVEL_OF_WORD.keys()].join("|")})`;
const PHRASE = String.raw`(?:NOT\s+)?${WORD}(?:\s+NOT)?`;
/** In quotation marks a keyword is spoken of, not used. MUST_STAPLE and X-OPTIONAL are names. */
const QUOTED = `["'“‘]${PHRASE}[,.]?["'”’]`;
const USED = new RegExp(String.raw`${QUOTED}|(?<![A-Za-z\d][_-]?)(${WORD})(?![_-]?[A-Za-z\d])`, "g");
const LISTED = new RegExp(String.raw`(?:${PHRASE}[^\w,]*,[^\w,]*(?:(?:and|or)\W+)?){3}${PHRASE}`);

export const strongest = (levels: readonly (Level | undefined)[]): Level | undefined =>
  LEVELS.find((level) => levels.includes(level));

/** The level of a text's strongest keyword, if it has one. */
export const levelIn = (text: string): Level | undefined =>
  strongest(Array.from(text.matchAll(USED), ([, word = ""]) => LEVEL_OF_WORD.get(word)));

/** The level that a name such as `must`, `MUST NOT` or `Recommended` stands for. */
export const levelNamed = (name: string): Level | undefined =>
  LEVEL_OF_WORD.get(name.toUpperCase().replace(/^\s*(?:NOT[\s_-]+)?|(?:[\s_-]+NOT)?\s*$/g, ""));

/** Whether a keyword is a text's verb, as it is not in "REQUIRED fields" or "MUST and MAY are…". A # is masked code. */
const hasKeywordAsVerb = (text: string): boolean =>
  /\b(?:MUST|SHALL|SHOULD|MAY)(?: NOT)? (?!(?:and|or|are|is|in|as|means?|be interpreted)\b)[a-z#]/.test(text);

const KEYWORD_AS_ADJECTIVE = /\b(?:[Ii]s|[Aa]re) (?:NOT )?(?:REQUIRED|RECOMMENDED|OPTIONAL)\b/;
/** Where each word has a capital, only a subject before the keyword shows that it is the verb. */
const KEYWORD_AFTER_SUBJECT =
  /[a-z#] (?<!\b(?:[Tt]he|a|of|and|or|[Oo]n) )(?:MUST|SHALL|SHOULD|MAY)(?: NOT)? (?:[A-Z][a-z]|in all )/;

/** Some specs state each rule in a heading. "What a client MUST do" states none. */
export const statesRule = (heading: string): boolean =>
  (hasKeywordAsVerb(heading) || KEYWORD_AS_ADJECTIVE.test(heading) || KEYWORD_AFTER_SUBJECT.test(heading)) &&
  !/^[\d.\s]*(?:what|which|who|when|where|why|how|things)\b/i.test(heading);

export const definesKeywords = (sentence: string): boolean =>
  LISTED.test(sentence) ||
  (/\b(?:key ?)?(?:words?|terms?)\b/i.test(sentence) &&
    /\bRFC\W?(?:2119|8174)\b|\bBCP\W?14\b/i.test(sentence) &&
    !hasKeywordAsVerb(sentence));

export const isKeyword = (text: string): boolean => text === text.toUpperCase() && levelNamed(text) !== undefined;
