import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { digestInChunks, digestOf, sha256 } from "../../../src/json/digest.ts";
import { canonicalJson, jsonChunks, parseJson, printJson } from "../../../src/json/index.ts";
import { joined, lazyMap, sortedBy } from "../../../src/list.ts";
import { Spool } from "../../../src/memory/spool.ts";
import { SpooledList } from "../../../src/memory/spooled-list.ts";
import { CaseList } from "../../../src/suite/case-list.ts";

const ODD = String.raw`{"b":[1.0,-0,1e400,9007199254740993],"2":"\u0000\ud800é😀","__proto__":1,"b":null}`;

test("a spool gives back every text, from memory or disk, in any order, and while it is still written", () => {
  const texts = Array.from({ length: 3000 }, (_, n) => `${n}é😀`.repeat(n === 1500 ? 1e6 : n % 7 ? n % 1200 : 0));
  const spool = new Spool();
  const wrong = [];
  const check = (n) => spool.get(n) === texts[n] || wrong.push(n);
  for (const [n, text] of texts.entries()) {
    spool.push(text);
    check(n >> 1);
  }
  for (const step of [1, 2999, 1777]) for (const n of texts.keys()) check((n * step) % texts.length);
  expect(wrong).toEqual([]);
});

test("a spool that cannot be written names the folder and the remedy", () => {
  vi.stubEnv("TMPDIR", "/no/such/folder");
  const filling = () => new Spool().push("x".repeat(9e6));
  expect(filling).toThrow(expect.objectContaining({ hint: expect.stringContaining("TMPDIR") }));
  expect(filling).toThrow("/no/such/folder cannot be used");
  vi.unstubAllEnvs();
});

test.each([ODD, '{"__proto__":{"a":"\\ud800"},"1":[0.5]}', '" "', `${"[".repeat(1990)}1.0${"]".repeat(1990)}`])(
  "a spooled value keeps its spelling (%#)",
  (text) => {
    const list = new SpooledList();
    for (const source of [undefined, text]) list.push(parseJson(text, { maxDepth: 2000 }), source);
    expect(list.map(printJson)).toEqual([text, text]);
  },
);

test("spooled cases with equal options keep one copy of them", () => {
  const cases = new CaseList();
  const spooling = { locate: () => ({ file: "f" }), key: [] };
  for (const tolerance of [1, 2, 1]) cases.push({ id: "c", compare: { tolerance } }, false, spooling);
  const options = cases.map(({ compare }) => compare);
  expect(options).toEqual([{ tolerance: 1 }, { tolerance: 2 }, { tolerance: 1 }]);
  expect(options[2]).toBe(options[0]);
});

test("a heap size that a program sets for its subjects is not taken for its own", async () => {
  vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=16");
  vi.resetModules();
  const limit = (await import("../../../src/memory/heap.ts")).heapLimit();
  vi.unstubAllEnvs();
  expect(limit).toBeGreaterThan(100e6);
});

test("a long lazy list hashes as its canonical text, even if making an item takes a digest", () => {
  const items = [70_000, 1, 300_000, 65_000, 2].flatMap((length) => [{ a: ["é".repeat(length), 1] }, parseJson(ODD)]);
  const withDigest = (item) => ({ item, digest: digestOf(item) });
  const text = canonicalJson({ z: 1, list: items.map(withDigest) });
  expect(digestInChunks({ z: 1, list: lazyMap(items, withDigest) })).toBe(sha256(text));
});

test("a lazy list prints and hashes as the array would", () => {
  const values = fc.array(fc.oneof(fc.jsonValue({ maxDepth: 2 }).map(JSON.stringify), fc.constant(ODD)));
  fc.assert(
    fc.property(values, (texts) => {
      const items = texts.map((text) => parseJson(text));
      const around = (list) => ({ z: [1, { list, absent: undefined }], a: parseJson(ODD), list });
      const lazy = around(lazyMap(items, (item) => item));
      expect([...jsonChunks(lazy)].join("")).toBe(printJson(around(items)));
      expect(digestInChunks(lazy)).toBe(digestOf(around(items)));
    }),
    { seed: 1 },
  );
});

test("lazy lists join, filter, slice and sort as arrays do", () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(50))), fc.nat(20), (lists, most) => {
      const isOdd = (n) => n % 2 === 1;
      const sorted = sortedBy(
        joined(...lists).filter(isOdd),
        (n) => n % 3,
        (a, b) => a - b,
      );
      const expected = lists
        .flat()
        .filter(isOdd)
        .sort((a, b) => (a % 3) - (b % 3));
      expect(sorted.slice(0, most)).toEqual(expected.slice(0, most));
    }),
    { seed: 1 },
  );
});
