import { CST, Lexer } from "yaml";
import type { TokenSpan } from "./comments.ts";

/** The lexer's signals, which stand for no text. */
const MARKS: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

export function* yamlSpans(text: string): Generator<TokenSpan> {
  let [start, isScalar] = [0, false];
  // As the parser does, for a file whose lines end with a lone CR.
  for (const token of new Lexer().lex(text.includes("\n") ? text : text.replaceAll("\r", "\n"))) {
    if (!isScalar && MARKS.includes(token)) {
      isScalar = token === CST.SCALAR;
      continue;
    }
    if (isScalar || /^["'#]/.test(token))
      yield { start, end: start + token.length, isComment: !isScalar && token.startsWith("#") };
    [start, isScalar] = [start + token.length, false];
  }
}
