import { isObject, type Json, membersOf, printJson } from "../../json/index.ts";
import { isTestKey, isTestName, type TestName } from "./syntax.ts";
import { asText } from "./variables.ts";

const PHRASES: Readonly<Record<TestName, (argument: Json) => string>> = {
  $equals: printJson,
  $type: (type) => `a value of type ${asText(type)}`,
  $regex: (source) => `text that matches /${asText(source)}/`,
  $min: (bound) => `at least ${asText(bound)}`,
  $max: (bound) => `at most ${asText(bound)}`,
  $length: (length) => `a length of ${describePattern(length)}`,
  $each: (item) => `a list of one item or more, each ${describePattern(item)}`,
  $firstItems: (items) => `a list that starts with ${[items].flat().map(describePattern).join(", ")}`,
  $contains: (part) => `something that contains ${describePattern(part)}`,
  $absent: () => "nothing",
  $not: (pattern) => `anything but ${describePattern(pattern)}`,
  $anyOf: (choices) => [choices].flat().map(describePattern).join(" or "),
  $allOf: (parts) =>
    [parts]
      .flat()
      .map((part) => `(${describePattern(part)})`)
      .join(" and "),
  $save: (name) => `a value to save as {{${asText(name)}}}`,
};

/** Completes "expected …". */
export function describePattern(pattern: Json): string {
  if (!isObject(pattern) || !Object.keys(pattern).some(isTestKey)) return printJson(pattern);
  return membersOf(pattern)
    .map(([test, argument]) => (isTestName(test) ? PHRASES[test](argument) : printJson({ [test]: argument })))
    .join(" and ");
}
