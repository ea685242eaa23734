import { messageOf } from "../../errors.ts";
import { countCodePoints } from "../../text/excerpt.ts";
import { searchWith } from "../../text/time-limit.ts";
import { SchemaError } from "./dialects.ts";
import { type Keyword, keyword, sizeLimit } from "./keyword.ts";

export function searchFor(pattern: string): (text: string) => boolean {
  try {
    return searchWith(new RegExp(pattern, "u"));
  } catch (error) {
    throw new SchemaError(messageOf(error));
  }
}

export const STRING_KEYWORDS: Readonly<Record<string, Keyword>> = {
  maxLength: sizeLimit("more", "string", countCodePoints, "characters"),
  minLength: sizeLimit("fewer", "string", countCodePoints, "characters"),
  pattern: keyword("string", (pattern: string, context) => {
    const [isFoundIn, violation] = [searchFor(pattern), context.violation(`must match pattern "${pattern}"`)];
    return (text) => (isFoundIn(text) ? undefined : violation);
  }),
};
