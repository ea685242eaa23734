// Cases whose wrong answers are hard to show, and a subject that gives those answers.
import { project, suiteOf } from "./project.ts";

const base64 = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part))).toString("base64");
const prose = "lorem ipsum dolor ".repeat(3000);
const lines = (count, end) => Array.from({ length: count }, (_, at) => `line ${at}${end}`).join("");
const binary = Array.from({ length: 900 }, (_, at) => 255 - (at % 100));
const digits = "1234567890".repeat(40);
const items = Array.from({ length: 30_000 }, (_, at) => `item ${at}`);

/** By id: the oracle, the members of the answer, and perhaps how to compare. */
export const WRONG = {
  "long-line": [{ value: `${prose}cat` }, { value: `${prose}cut` }],
  "long-word": [{ value: `${"a".repeat(54_000)}b` }, { value: `${"a".repeat(54_000)}c` }],
  "huge-line": [{ value: `${prose.repeat(20)}cat ${prose}` }, { value: `${prose.repeat(20)}cut ${prose}` }],
  "all-different": [{ value: `${prose}${"x ".repeat(9000)}` }, { value: `${prose}${"y,".repeat(9000)}` }],
  crlf: [{ value: lines(2000, "\n") }, { value: lines(2000, "\r\n") }],
  "some-crlf": [{ value: lines(100, "\n") }, { value: lines(100, "\r\n") }],
  "late-line": [{ value: `${lines(5000, "\n")}cat` }, { value: `${lines(5000, "\n")}cut` }],
  "huge-list": [{ value: [...items, `${prose}cat`] }, { value: [...items, `${prose}cut`] }],
  included: [{ includes: { text: `${prose}cat` } }, { value: { text: `${prose}cut`, more: 1 } }],
  number: [{ value: `#${digits}1#` }, { value: `#${digits}2#` }],
  bytes: [{ valueBase64: base64(binary, [1, 2]) }, { valueBase64: base64(binary, [7, 2]) }],
  "bytes-and-text": [{ valueBase64: base64("hello world") }, { value: "hello there" }],
  "text-and-bytes": [{ value: "café" }, { valueBase64: base64("caf", [0xe9]) }],
  "same-bytes": [{ sameAs: "bytes" }, { valueBase64: base64(binary, [9, 2]) }],
  choices: [{ anyOf: [{ value: "other" }, { value: `${prose}cat` }] }, { value: `${prose}cut` }],
  escaped: [{ value: { text: `${lines(2000, "\n")}cat` } }, { value: { text: `${lines(2000, "\n")}cut` } }],
  tolerated: [{ value: [...binary, "cat"] }, { value: [...binary.map((each) => each + 0.5), "cut"] }, { tolerance: 1 }],
  ignored: [{ value: { port: 1, word: "cat" } }, { value: { port: 2, word: "cut" } }, { ignore: ["/port"] }],
  "other-type": [{ value: prose }, { value: 12 }],
  "long-name": [{ value: { [prose]: 1 } }, { value: { [prose]: 2 } }],
  "empty-got": [{ value: "a\nb\nc\n" }, { value: "" }],
  "empty-expected": [{ value: "" }, { value: "a" }],
  "empty-bytes": [{ valueBase64: "" }, { valueBase64: base64([0xff]) }],
};

const SUBJECT = `
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
const answers = JSON.parse(readFileSync(process.argv[2], "utf8"));
console.log('{"invigil":1,"name":"wrong"}');
for await (const line of createInterface({ input: process.stdin })) {
  const { id, input } = JSON.parse(line);
  console.log('{"id":' + id + "," + answers[input?.[0] ?? "empty-bytes"].slice(1));
}
`;

/** Digits between two # become a number, which JavaScript could not hold. */
const exactly = (value) => JSON.stringify(value).replace(/"#(\d+)#"/g, "$1");

export function differences() {
  const entries = Object.entries(WRONG);
  const cases = entries.map(([id, [expect, , compare]]) =>
    id === "empty-bytes"
      ? { id, inputBase64: "", expect }
      : { id, input: [id, ...items.slice(0, 50)], expect, compare },
  );
  const space = project({
    "suite.json": exactly(suiteOf(cases)),
    "wrong.mjs": SUBJECT,
    "answers.json": Object.fromEntries(entries.map(([id, [, answer]]) => [id, exactly(answer)])),
  });
  const run = (flags, answers = "answers.json", command = "run") =>
    space.invigil([command, "suite.json", ...flags, "--", process.execPath, "wrong.mjs", answers]);
  return { ...space, run };
}
