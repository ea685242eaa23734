import { expect, test } from "vitest";
import { imported } from "./imported.ts";

const RULE = '  - { files: "d/*", each: "/{t}", id: "${t.n}", input: "${t.n}", expect: { any: true } }';

test.each([
  ["b.jsonl", ""],
  ["b.jsonl", "\ufeff\r\n\r\n"],
  ["b.json", "[]"],
])("%s with %j among the files gets a warning", async (name, content) => {
  const { ids, warnings } = await imported(RULE, { "d/a.jsonl": '{"n":"a"}', [`d/${name}`]: content });
  expect([ids, warnings]).toEqual([["a"], [`1 file is left out for holding no record, at d/${name}.`]]);
});
