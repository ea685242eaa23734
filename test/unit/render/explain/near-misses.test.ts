import { expect, test } from "vitest";
import { partRows } from "../../../../src/render/explain/part-rows.ts";

const LONG = "word ".repeat(200);

test.each([
  ["$anyOf", { $anyOf: ["other", null, `${LONG}B`] }, `${LONG}A`],
  ["$contains", { $contains: `${LONG}B` }, `Before it: ${LONG}A and after`],
])("a long text that just misses %s is shown where it does", (name, expected, actual) => {
  const rows = partRows("", { pointer: "", expected, actual }, 200);
  expect(rows[0].text).toContain(name);
  expect(rows.at(-1)).toEqual({ label: "differs", text: 'at character 1,001: "A" in place of "B"' });
});

test("short choices are all shown", () => {
  const [row] = partRows("", { pointer: "", expected: { $anyOf: ["ab", "ac"] }, actual: "ad" }, 200);
  expect(row.text).toMatch(/"ab".*"ac"/);
});
