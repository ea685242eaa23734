import { messageOf } from "../../errors.ts";
import { countCodePoints } from "../../text/code-points.ts";
import { SchemaError } from "./dialects.ts";
import { atLeast, atMost, type Keyword, keyword } from "./keyword.ts";

export function regexOf(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch (error) {
    throw new SchemaError(messageOf(error));
  }
}

export const STRING_KEYWORDS: Readonly<Record<string, Keyword>> = {
  maxLength: atMost("string", countCodePoints, "characters"),
  minLength: atLeast("string", countCodePoints, "characters"),
  pattern: keyword("string", (pattern: string, context) => {
    const [regex, violation] = [regexOf(pattern), context.violation(`must match pattern "${pattern}"`)];
    return (text) => (regex.test(text) ? undefined : violation);
  }),
};
