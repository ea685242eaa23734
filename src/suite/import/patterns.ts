import { isArray, isObject, type Json, type JsonObject, membersOf, objectFrom } from "../../json/index.ts";
import { isTestName, literal, TESTS } from "../../judge/patterns/syntax.ts";
import { parseText } from "./binding.ts";
import type { Fields } from "./fields.ts";
import type { RulePath } from "./rule-path.ts";
import { checkKey, type Template, template, withoutBytes } from "./template.ts";

/**
 * Compiles a pattern, in which a binding stands for `$equals`: data must never be taken for tests, nor match in part
 * unless the binding ends in `| pattern`.
 */
export function patternTemplate(written: Json, fields: Fields, site: RulePath): Template<Json> {
  if (isArray(written)) {
    const items = written.map((item, at) => patternTemplate(item, fields, site.below(at)));
    return (record) => items.map((item) => item(record) as Json);
  }
  if (!isObject(written)) return dataTemplate(written, fields, site, (data, toPattern) => toPattern(data));
  const members = membersOf(written).map(
    ([key, part]) => [key, partTemplate(key, part, fields, site.below(key))] as const,
  );
  return (record) => objectFrom(members.map(([key, part]) => [key, part(record) as Json]));
}

function partTemplate(key: string, written: Json, fields: Fields, site: RulePath): Template<Json> {
  checkKey(key, site);
  const takes = isTestName(key) ? TESTS[key].takes : "pattern";
  if (takes === "patterns" && !isArray(written))
    return dataTemplate(written, fields, site, (data, toPattern) => (isArray(data) ? data.map(toPattern) : data));
  if (takes === "pattern" || takes === "patterns") return patternTemplate(written, fields, site);
  return withoutBytes(template(written, fields, site, false), site);
}

const AS_PATTERN = /\|\s*pattern\s*\}$/;

function dataTemplate(
  written: Json,
  fields: Fields,
  site: RulePath,
  use: (data: Json, toPattern: (data: Json) => Json) => Json,
): Template<Json> {
  const isPartial =
    typeof written === "string" &&
    written.startsWith("${") &&
    AS_PATTERN.test(written) &&
    parseText(written)?.length === 1;
  const fill = withoutBytes(
    template(isPartial ? written.replace(AS_PATTERN, "}") : written, fields, site, false),
    site,
  );
  return (record) => use(fill(record) as Json, isPartial ? withoutTests : literal);
}

/** The pattern that asks for all that the data has, and allows other members at any depth. */
function withoutTests(data: Json): Json {
  if (isArray(data)) return data.map(withoutTests);
  if (!isObject(data)) return data;
  return objectFrom(membersOf(data).map(([key, part]) => [key.startsWith("$") ? `$${key}` : key, withoutTests(part)]));
}

/** Compiles a rule's `http`, which is a map or one binding. */
export function scriptTemplate(written: Json | undefined, fields: Fields, site: RulePath): Template<Json> {
  if (written === undefined) return () => undefined;
  if (!isObject(written) || !isArray(written.replies)) return withPatternAt("requests", written, fields, site);
  const { replies, ...rest } = written;
  const fillRest = withPatternAt("requests", rest, fields, site);
  const items = written.replies.map((reply, at) =>
    withPatternAt("when", reply, fields, site.below("replies").below(at)),
  );
  return (record) => ({
    replies: items.map((item) => item(record)).filter((item) => item !== undefined),
    ...(fillRest(record) as JsonObject),
  });
}

/** Compiles data of which one member, if it is there, is a pattern. */
function withPatternAt(key: string, written: Json, fields: Fields, site: RulePath): Template<Json> {
  if (!isObject(written) || written[key] === undefined) return withoutBytes(template(written, fields, site), site);
  const { [key]: pattern, ...rest } = written;
  const fillRest = template(rest, fields, site);
  const fillPattern = patternTemplate(pattern as Json, fields, site.below(key));
  return (record) => ({ ...(fillRest(record) as JsonObject), [key]: fillPattern(record) as Json });
}
