import { isArray, isObject, type Json, membersOf, objectFrom, printJson } from "../../json/index.ts";

/** What each `{{NAME}}` stands for. Where a case has none, braces are plain text. */
export type Variables = Map<string, Json>;

// Anything between the braces counts as a name, so that a mistyped one is an error and never plain text.
const MENTION = /\{\{\{\{|\{\{([^{}]*)\}\}/g;

export const NAME = /^[A-Za-z_][\w-]*$/;

export const variableNamesIn = (text: string): string[] =>
  [...text.matchAll(MENTION)].flatMap(([, name]) => name ?? []);

/** The name, if the text is one `{{NAME}}` and nothing else. */
export const soleName = (text: string): string | undefined => /^\{\{([^{}]*)\}\}$/.exec(text)?.[1];

export const asText = (value: Json): string => (typeof value === "string" ? value : printJson(value));

/** A name that has no value, since its save failed, stays as it is written. */
export function fillText(text: string, variables: Variables | undefined, quote = (part: string) => part): string {
  if (variables === undefined) return text;
  return text.replace(MENTION, (whole, name: string | undefined) => {
    const value = name === undefined ? "{{" : variables.get(name);
    return quote(value === undefined ? whole : asText(value));
  });
}

/** Data with each `{{NAME}}` replaced, in keys too. Alone in a string, a name keeps its value's type. */
export function fill(data: Json, variables: Variables | undefined): Json {
  if (variables === undefined) return data;
  const inText = (text: string): string => fillText(text, variables);
  const inValue = (text: string): Json => {
    const name = soleName(text);
    return name !== undefined && variables.has(name) ? (variables.get(name) as Json) : inText(text);
  };
  return mapStrings(data, inValue, inText);
}

/** Data that `fill` gives back as it is. */
export function escapeBraces(data: Json): Json {
  const escaped = (text: string): string => text.replaceAll("{{", "{{{{");
  return mapStrings(data, escaped, escaped);
}

function mapStrings(data: Json, inValue: (text: string) => Json, inKey: (text: string) => string): Json {
  if (typeof data === "string") return inValue(data);
  if (isArray(data)) return data.map((item) => mapStrings(item, inValue, inKey));
  if (!isObject(data)) return data;
  return objectFrom(membersOf(data).map(([key, item]) => [inKey(key), mapStrings(item, inValue, inKey)]));
}
