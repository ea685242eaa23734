import { expect, test } from "vitest";
import { probesOf } from "../../../../src/commands/compare/needs.ts";

test.each([
  [300, 300],
  [8000, 400],
  [50_000, 16],
  [400_000, 1],
])("a text of %i characters is probed at %i places, since each probe is as slow as the text", (length, places) => {
  expect(probesOf({ id: "long", kind: "echo", input: "1".repeat(length) })).toHaveLength(places);
});
