export const hexEscape = (character: string): string => `\\x${character.charCodeAt(0).toString(16)}`;

/** A regular expression that matches just this text. */
export const quoteRegex = (text: string): string => text.replace(/[ -/:-@[-^`{-~]/g, hexEscape);

/** For a global pattern that seldom matches: `matchAll` copies the pattern, which takes longer than a search that finds nothing. */
export const matchesIn = (text: string, pattern: RegExp): RegExpExecArray[] =>
  text.search(pattern) === -1 ? [] : [...text.matchAll(pattern)];
