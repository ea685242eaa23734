import { isArray, isObject, type Json, type JsonObject, membersOf, objectFrom } from "../../json/index.ts";
import { isTestName, literal, TESTS } from "../../judge/patterns/syntax.ts";
import type { Fields } from "./fields.ts";
import type { RulePath } from "./rule-path.ts";
import { type Template, template, withoutBytes } from "./template.ts";

/** Compiles a pattern, in which a binding stands for `$equals`: data must never be taken for tests, or match in part. */
export function patternTemplate(written: Json, fields: Fields, site: RulePath): Template<Json> {
  const fill = withoutBytes(template(written, fields, site, false), site);
  return (record) => withLiterals(written, fill(record) as Json);
}

/** `filled` has the form of `written`, but for the strings that were bindings. */
function withLiterals(written: Json, filled: Json): Json {
  if (isArray(written)) return written.map((item, at) => withLiterals(item, (filled as Json[])[at] as Json));
  if (!isObject(written)) return literal(filled);
  return objectFrom(
    membersOf(written).map(([key, part]) => {
      const value = (filled as JsonObject)[key] as Json;
      const takes = isTestName(key) ? TESTS[key].takes : "pattern";
      if (takes === "patterns" && !isArray(part)) return [key, isArray(value) ? value.map(literal) : value];
      return [key, takes === "pattern" || takes === "patterns" ? withLiterals(part, value) : value];
    }),
  );
}

/** Compiles a rule's `http`, which is a map or one binding. */
export function scriptTemplate(written: Json | undefined, fields: Fields, site: RulePath): Template<Json> {
  if (written === undefined) return () => undefined;
  if (!isObject(written) || written.requests === undefined) return withoutBytes(template(written, fields, site), site);
  const { requests, ...replies } = written;
  const fillReplies = template(replies, fields, site);
  const fillRequests = patternTemplate(requests, fields, site.below("requests"));
  return (record) => ({ ...(fillReplies(record) as JsonObject), requests: fillRequests(record) as Json });
}
