import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LineSplitter } from "../../../src/text/lines.ts";

function split(chunks, limit) {
  const events = [];
  const splitter = new LineSplitter(limit, {
    line: (text, wellFormed) => events.push([text, wellFormed]),
    overflow: () => events.push("overflow"),
  });
  for (const chunk of chunks) splitter.push(chunk);
  splitter.end();
  return events;
}

/** The same job, done slowly on the whole stream. */
function model(bytes, limit) {
  const lines = bytes.toString("latin1").split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines.map((latin) => {
    const line = Buffer.from(latin, "latin1");
    return line.length > limit
      ? "overflow"
      : [
          line
            .toString()
            .replace(/^\ufeff/, "")
            .replace(/\r$/, ""),
          isUtf8(line),
        ];
  });
}

const piece = fc.oneof(
  fc
    .constantFrom("\n", "\r\n", "\r", "\ufeff", "é", "😀", "\u2028", "{}", "a long stretch of text")
    .map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 2 }).map((bytes) => Buffer.from(bytes)),
);

test("lines do not depend on how the stream is chunked", () => {
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 40, size: "max" }),
      fc.array(fc.nat(200)),
      fc.constantFrom(5, 30, 1000),
      (pieces, cuts, limit) => {
        const bytes = Buffer.concat(pieces);
        const edges = [0, ...cuts.map((cut) => Math.min(cut, bytes.length)).sort((a, b) => a - b), bytes.length];
        const chunks = edges.slice(1).map((end, at) => bytes.subarray(edges[at], end));
        expect(split(chunks, limit)).toEqual(model(bytes, limit));
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});
