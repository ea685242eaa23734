import { fillText, type Variables } from "./variables.ts";

const hex = (character: string): string => `\\x${character.charCodeAt(0).toString(16)}`;

export const quoteRegex = (text: string): string => text.replace(/[ -/:-@[-^`{-~]/g, hex);

/**
 * Throws if the source is malformed. Unicode mode refuses another dialect's `\A` or `\Z`, which would otherwise be plain
 * letters. It also refuses the harmless `\-` and `\:`, so escaped punctuation is respelt first.
 */
export function regexFrom(source: string, variables: Variables | undefined): RegExp {
  const filled = fillText(source, variables, quoteRegex);
  return new RegExp(
    filled.replace(/\\([ -/:-@[-`{-~])/g, (_, character: string) => hex(character)),
    "u",
  );
}
