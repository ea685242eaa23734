import { expect, test } from "vitest";
import { run } from "../../../src/api/index.ts";
import { pinnedFailure } from "../../../src/gaps/pins.ts";
import { workspace } from "../../support/invigil.ts";

/** The result of an answer that has 20 wrong items, and then these. */
async function resultWith(...items: unknown[]) {
  const cases = [{ id: "a", input: 1, expect: { matches: { id: { $save: "id" }, list: { $each: 0 } } } }];
  const suite = workspace({
    "s.json": JSON.stringify({ format: "invigil/suite@1", name: "s", kind: "k", cases }),
  }).path("s.json");
  const id = crypto.randomUUID();
  const list = [...Array(20).fill(1), ...items.map((item) => (item === "ID" ? id : item))];
  const { report } = await run({ suite, subject: { name: "s", kinds: { k: () => ({ id, list }) } } });
  return report.results[0] as Parameters<typeof pinnedFailure>[0];
}

test("a pin tells apart the failed parts that a report leaves out", async () => {
  const pins: string[] = [];
  for (const items of [
    [1, 0],
    [2, 0],
    [0, 1],
    [1, 1],
    [0, 0],
  ])
    pins.push(pinnedFailure(await resultWith(...items)));
  expect(new Set(pins).size).toBe(5);
});

test("the digest of those parts overlooks saved values and the order of members", async () => {
  const [one, other] = [await resultWith("ID", { a: 1, b: 2 }), await resultWith("ID", { b: 2, a: 1 })];
  expect(one.failedParts?.at(-1)).toMatchObject({ moreParts: 2, moreDigest: expect.stringMatching(/^sha256:/) });
  expect(other.failedParts).toEqual(one.failedParts);
});
