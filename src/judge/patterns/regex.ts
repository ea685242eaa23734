import { hexEscape, quoteRegex } from "../../text/regex.ts";
import { fillText, type Variables, variableNamesIn } from "./variables.ts";

export const BACKTRACKING: string = String.raw`A repetition inside another, such as (\w+ ?)+, can match in countless ways.`;

/** A character class, an escape that is not of a name's first brace, or else a name with any backslash before it. */
const PIECE = /\[(?:\\.|[^\\\]])*\]|\\(?!\{\{[^{]).|\{\{\{\{|(\\?\{\{[^{}]*\}\})/gs;

/** Makes each `{{NAME}}` a group, so that a quantifier applies to the whole value and no value can break the syntax. */
const withGroups = (source: string): string =>
  source.replace(PIECE, (piece, name: string | undefined) => {
    if (name?.startsWith("\\") || (piece.startsWith("[") && variableNamesIn(piece).length > 0))
      throw new SyntaxError("a {{NAME}} cannot stand in a character class or after a backslash");
    return name ? `(?:${name})` : piece;
  });

/**
 * Throws if the source is malformed. Unicode mode refuses another dialect's `\A` or `\Z`, which would otherwise be plain
 * letters. It also refuses the harmless `\-` and `\:`, so escaped punctuation is respelt first.
 */
export function regexFrom(source: string, variables: Variables | undefined): RegExp {
  const filled = variables ? fillText(withGroups(source), variables, quoteRegex) : source;
  return new RegExp(
    filled.replace(/\\([ -/:-@[-`{-~])/g, (_, character: string) => hexEscape(character)),
    "u",
  );
}
