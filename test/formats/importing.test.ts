import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSuite, printJson } from "../../dist/index.js";

test("a stored suite with every way to read a file still gives its cases", async () => {
  const { cases } = await loadSuite(join(import.meta.dirname, "1-importing/suite.yaml"));
  expect(cases.map(({ id, input = null }) => `${id} ${printJson(input)}`)).toEqual([
    "source [1,2]",
    "up/1 1",
    'down~9db2791d "2"',
    "up/1.50 1.50",
    'pair/a "b"',
    'word/a "a"',
    'word/b "b"',
  ]);
});
