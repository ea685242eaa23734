import fc from "fast-check";
import { expect, test } from "vitest";
import { headerFraming } from "../../../../../src/subject/transports/jsonrpc/header-framing.ts";
import { cutAt, cuts } from "../../../../support/chunks.ts";

function read(chunks, maxLine = 1000) {
  const seen = [];
  const reader = headerFraming.read(
    { maxLine },
    {
      message: (text, wellFormed) => seen.push(wellFormed ? text : { illFormed: text }),
      garbled: (detail) => seen.push({ garbled: detail }),
    },
  );
  for (const chunk of chunks) reader.push(Buffer.from(chunk));
  return { isCutShort: reader.end(), seen };
}

const texts = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\r", "\n", "\r\n\r\n", "Content-Length: 1", "{") });

test.each([
  ["INFO: bye\r\n", false],
  ["Content-Type: a\r\n", true],
])("at the end of the output, whether %j may be a message that was cut short is %s", (text, isCutShort) => {
  const reader = headerFraming.read({ maxLine: 100 }, { message() {}, garbled() {} });
  reader.push(Buffer.from(text));
  expect(reader.end()).toBe(isCutShort);
});

test("counts bytes, not characters", () => {
  expect(headerFraming.frame('"é😀"')).toBe('Content-Length: 8\r\n\r\n"é😀"');
});

test("gives back the messages that it framed, wherever the bytes are cut", () => {
  const property = fc.property(fc.array(texts), cuts, (messages, at) => {
    const bytes = Buffer.from(messages.map(headerFraming.frame).join(""));
    expect(read(cutAt(bytes, at)).seen).toEqual(messages);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("never takes the start of a message for a whole one, nor for stray output", () => {
  const property = fc.property(texts, fc.nat(), (text, at) => {
    const bytes = Buffer.from(headerFraming.frame(text));
    const start = bytes.subarray(0, 1 + (at % (bytes.length - 1)));
    expect(read([start])).toEqual({ isCutShort: true, seen: [{ garbled: expect.any(String) }] });
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test("reads damaged output alike wherever it is cut, and stops at the first mistake", () => {
  const parts = fc.constantFrom(
    "Content-Length: 2\r\n\r\n{}",
    "Content-Length: 2\r\n",
    "A: é\r\n",
    "\r\n",
    "\n",
    "{}",
    "x",
  );
  const property = fc.property(fc.array(parts), cuts, (pieces, at) => {
    const bytes = Buffer.from(pieces.join(""));
    const whole = read([bytes]);
    expect(read(cutAt(bytes, at))).toEqual(whole);
    expect(whole.seen.slice(0, -1).filter((each) => each.garbled)).toEqual([]);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test.each([
  "content-length:2\r\n\r\n{}",
  "Content-Type: application/vscode-jsonrpc; charset=utf-8\r\nContent-Length: 2\r\n\r\n{}",
  "Content-Length: 2\r\nContent-Type: application/vscode-jsonrpc; charset=utf8\r\n\r\n{}",
])("accepts %j", (output) => {
  expect(read([output]).seen).toEqual(["{}"]);
});

test.each([
  ["Content-Length: 2\n\n{}", "A header ends with"],
  ["Content-Length: 2\r\n\n{}", "The empty line"],
  ["Content-Type: a\r\n\r\n{}", "no Content-Length"],
  ["Content-Length: -2\r\n\r\n{}", "whole number"],
  ["Content-Length: 0x2\r\n\r\n{}", "whole number"],
  ["Content-Length: 2\r\nContent-Length: 2\r\n\r\n{}", "second Content-Length"],
  ["Content-Length: 2\r\nContent-Type: a; charset=utf-16\r\n\r\n{}", "charset is utf-8"],
  ["Content-Length: 1001\r\n", "--max-line"],
  ["Content-Length: 3\r\n\r\n{}", "lacks 1 of the 3 bytes"],
  ["Server started\n", "Print this line on stderr: Server started"],
  ['{"jsonrpc":"2.0"}\n', "--transport jsonrpc"],
])("names the mistake in %j", (output, cause) => {
  expect(read([output]).seen).toEqual([{ garbled: expect.stringContaining(cause) }]);
});

test("limits headers, marks content that is not UTF-8, and tells stray output from a message that was cut short", () => {
  expect(read(["x".repeat(70_000)]).seen).toEqual([{ garbled: expect.stringContaining("64 KiB") }]);
  expect(read(["Content-Length: 1\r\n\r\n", [255]]).seen).toEqual([{ illFormed: "\ufffd" }]);
  expect(read(["bye"])).toEqual({ isCutShort: false, seen: [{ garbled: expect.stringContaining("bye") }] });
});
