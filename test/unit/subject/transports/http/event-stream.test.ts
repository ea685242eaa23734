import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { eventsIn, readUpTo } from "../../../../../src/subject/transports/http/event-stream.ts";
import { cutAt, cuts } from "../../../../support/chunks.ts";

const message = (data, id = "", event = "message") => ({ event, data, id });

test.each([
  ["data: a\ndata:b\n\n", [message("a\nb")]],
  ["data:  a \r\rdata: b\r\n\r\n", [message(" a "), message("b")]],
  ["data\n\ndata\ndata\n\ndata: cut\n", [message(""), message("\n")]],
  ["event: e\nid: 1\ndata: a\n\ndata: b\n\nid\ndata: c\n\n", [message("a", "1", "e"), message("b", "1"), message("c")]],
  ["id: 1\nevent: lost\n\nid: 2\0\ndata: a\n\n", [message("a", "1")]],
  [": comment\nretry: 5\nData: no\ndata : no\n\n", []],
  ["\ufeffdata: \ufeffé\n\n\ufeffdata: no\n\n", [message("\ufeffé")]],
  ["ï»¿data: no\n\n", []],
])("finds the events of %j", (stream, events) => {
  expect(eventsIn(Buffer.from(stream))).toEqual(events);
});

/** The standard's rules, on a whole stream. */
function reference(bytes) {
  const events = [];
  let [data, type, id] = [[], "", ""];
  for (const line of new TextDecoder()
    .decode(bytes)
    .split(/\r\n|\r|\n/)
    .slice(0, -1)) {
    const [, name, value] = /^([^:]*):? ?(.*)$/s.exec(line);
    if (name === "data") data.push(value);
    if (name === "event") type = value;
    if (name === "id" && !value.includes("\0")) id = value;
    if (line !== "") continue;
    if (data.length > 0) events.push(message(data.join("\n"), id, type || "message"));
    [data, type] = [[], ""];
  }
  return events;
}

const WORDS = [
  "data",
  "data:",
  "\ndata: ",
  "\nid:",
  "\nevent:",
  ":",
  " ",
  "é",
  "\0",
  "\ufeff",
  "\n",
  "\r",
  "\r\n",
  "\n\n",
  "\r\r",
];
const streams = fc
  .array(fc.constantFrom(...WORDS, [0xe2, 0x82]), { size: "medium" })
  .map((parts) => Buffer.concat(parts.map((part) => Buffer.from(part))));

test("finds the events that the standard's rules do", () => {
  const property = fc.property(streams, (bytes) => void expect(eventsIn(bytes)).toEqual(reference(bytes)));
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("stops at the byte that completes the last event, wherever the stream is cut", async () => {
  const property = fc.asyncProperty(streams, cuts, fc.integer({ min: 1, max: 3 }), async (bytes, at, wanted) => {
    const read = await readUpTo(wanted, Readable.from(cutAt(bytes, at)), {}, 1e6, () => {});
    if (reference(bytes).length < wanted) return void expect(read).toBeUndefined();
    expect(reference(read.bytes)).toEqual(reference(bytes).slice(0, wanted));
    expect(reference(read.bytes.subarray(0, -1))).toHaveLength(wanted - 1);
  });
  await fc.assert(property, { seed: 2, numRuns: 300 });
});
