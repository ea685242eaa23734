export const hexEscape = (character: string): string => `\\x${character.charCodeAt(0).toString(16)}`;

/** A regular expression that matches just this text. */
export const quoteRegex = (text: string): string => text.replace(/[ -/:-@[-^`{-~]/g, hexEscape);
