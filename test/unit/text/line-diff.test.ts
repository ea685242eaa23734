import fc from "fast-check";
import { expect, test } from "vitest";
import { abbreviate } from "../../../src/render/page/abbreviate.ts";
import { excerpts } from "../../../src/text/excerpt.ts";
import { lineDiff } from "../../../src/text/line-diff.ts";
import { foldSpans, wordDiff } from "../../../src/text/word-diff.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const piece = fc.constantFrom("a", "b", " ", "\n", "\r\n", "😀", "😁", "🈀", "𝐚", "é", "word".repeat(20));
const text = fc.array(piece, { maxLength: 30, size: "max" }).map((pieces) => pieces.join(""));
const pair = fc.tuple(text, text, text, text).map(([head, a, b, tail]) => [head + a + tail, head + b + tail]);
const joined = (spans) => spans.map((span) => span.text).join("");

test("a diff holds both texts whole, splits no character, and has a mark just if they differ", () => {
  fc.assert(
    fc.property(pair, ([expected, got]) => {
      const { lines } = lineDiff(expected, got);
      const spansWithout = (side) => lines.filter((line) => line.side !== side).flatMap((line) => line.spans());
      expect([joined(spansWithout("got")), joined(spansWithout("expected"))]).toEqual([expected, got]);
      const spans = lines.flatMap((line) => line.spans());
      expect(spans.every((span) => span.text.isWellFormed())).toBe(true);
      expect(spans.some((span) => span.differs)).toBe(expected !== got);
    }),
    SEEDED,
  );
});

test("what a word diff leaves unmarked is the same on both sides, and folding keeps its first mark", () => {
  fc.assert(
    fc.property(pair, ([expected, got]) => {
      const sides = wordDiff(expected, got);
      const [left, right] = sides.map((spans) => joined(spans.filter((span) => !span.differs)));
      expect(left).toBe(right);
      for (const spans of sides) {
        const folded = foldSpans(spans, 4, 10);
        expect(folded.reduce((sum, part) => sum + (part.text?.length ?? part), 0)).toBe(joined(spans).length);
        expect(folded.some((part) => part.differs)).toBe(spans.some((span) => span.differs));
      }
    }),
    SEEDED,
  );
});

test("excerpts of different texts differ in what they show", () => {
  fc.assert(
    fc.property(pair, (texts) => {
      const [left, right] = excerpts(texts, 60).map((excerpt) => excerpt.replace(/… \(\d+ more\)$/, ""));
      expect(left === right).toBe(texts[0] === texts[1]);
    }),
    SEEDED,
  );
});

test("abbreviated names keep each word in which they differ", () => {
  const names = ["linux-debug", "linux-release", "macos-debug"].map((end) => `a-rather-long-shared-start-${end}`);
  expect(abbreviate([...names, "short"], 20)).toEqual(["a…linux-debug", "a…linux-release", "a…macos-debug", "short"]);
});
