import { expect, test } from "vitest";
import { isRefusal } from "../../../src/adapter/refuses.ts";

const group = (...errors: unknown[]) => new AggregateError(errors);

test.each([
  ["the library's errors", group(new Error(), new SyntaxError()), [Error], true],
  ["a bug", group(new Error(), new TypeError()), [Error], false],
  ["a group with a bug", group(group(new ReferenceError())), [Error], false],
  ["a bug, if refuses names AggregateError itself", group(new TypeError()), [AggregateError], true],
])("whether an AggregateError of %s is a refusal", (_, error, refuses, expected) => {
  expect(isRefusal(error, refuses)).toBe(expected);
});
