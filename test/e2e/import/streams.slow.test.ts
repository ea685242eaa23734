// A large file of JSON Lines is read as a stream, and must give what the same records give from a JSON array.
import { truncateSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { loadSuite, printJson } from "../../../dist/index.js";
import { jsonLines } from "../../../src/documents/pieces/json-lines.ts";
import { decode } from "../../../src/files/encoding.ts";
import { textChunks } from "../../../src/files/text-chunks.ts";
import { Reader } from "../../../src/json/index.ts";
import { workspace } from "../../support/invigil.ts";
import { script } from "../../support/subjects.ts";

const PADDING = "é😀".repeat(60);
const ODD = String.raw`{"b":[1.0,9007199254740993],"2":"\ud800","__proto__":1}`;
const records = Array.from({ length: 400 }, (_, n) => {
  // Some names repeat, and so do some whole records.
  const [name, value] = [n % 50 < 3 ? "same" : `g${n % 4}/c${n}`, n % 50 === 2 ? 2 : n % 9 === 0 ? ODD : n];
  const out = n % 30 === 7 ? '"wrong"' : value;
  return `{"name":"${name}","in":${value},"out":${out},"tag":"t${n % 3}","skip":${n % 40 === 11},"pad":"${PADDING}"}`;
});

const suiteOf = (file, more = "") => `format: invigil/suite@1
name: s
kind: k
compare: { numbers: double }
import:
  - files: ${file}
    each: /{test}
    where: { test.skip: false }
    id: \${test.name}
    tags: \${test.tag}
    input: \${test.in}
    expect:
      - { where: { test.tag: t0 }, anyOf: [{ value: "\${test.out}" }, { error: true }] }
      - { value: "\${test.out}" }
    ${more}
`;

async function casesOf(file, content, more) {
  const { path } = workspace({ [file]: content, "s.yaml": suiteOf(file, more) });
  const { cases, warnings } = await loadSuite(path("s.yaml"));
  const plain = (text) => text.replace(/\S*data\.jsonl?/, "data");
  const described = cases.map(({ place, ...rest }) => [printJson(rest), place().line, place(["input"]).line]);
  return { described, warnings: warnings.map(plain) };
}

const asArray = `[${records.join(",\n")}]`;
const asLines = `${records.join("\n")}\n`;

test.each([
  ["as it is", asLines, ""],
  ["with a byte-order mark and CRLF", `\ufeff${asLines.replaceAll("\n", "\r\n")}`, ""],
  ["in UTF-16, with CR and no last line end", Buffer.from(`\ufeff${records.join("\r")}`, "utf16le"), ""],
  ["with comments and blank lines", `${asLines}\n// one\n# two\n \n`, 'comment: "#"'],
  ["with a normalizer", asLines, "compare: { normalize: [trim] }"],
])("a stream gives the same cases, lines and warnings: %s", async (_, content, more) => {
  const streamed = await casesOf("data.jsonl", content, more);
  expect(streamed.warnings).toEqual(['10 records are left out by "where", the first at data:12:1.']);
  expect(streamed).toEqual(await casesOf("data.json", asArray, more));
});

test.each([
  [[]],
  [["--shuffle", "1", "--repeat", "2", "--jobs", "2"]],
  [["--tag", "t1", "--exclude", "g2/**", "--shard", "2/3"]],
])("a stream gives the same report with %j", async (flags) => {
  const reports = [];
  for (const [file, content] of Object.entries({ "data.jsonl": asLines, "data.json": asArray })) {
    const suite = suiteOf(file, "compare: { normalize: [trim] }");
    const project = workspace({ [file]: content, "s.yaml": suite, "subject.cjs": script() });
    const run = await project.invigil(["run", "s.yaml", "--report", "r.json", ...flags, "--", "node", "subject.cjs"]);
    expect(run).toMatchObject({ status: 1, stdout: expect.stringMatching(/case +data\.jsonl?:\d+:1/) });
    // The warning names the file.
    const { warnings, digest: _, ...report } = project.json("r.json");
    reports.push(JSON.stringify([report, warnings[0].message.replace(file, "")]));
  }
  expect(reports[0]).toBe(reports[1]);
});

describe("a defect at the end of a stream is found before any subject starts", () => {
  test.each([
    ['{"name":"x",]', /data\.jsonl:401:13 +expected a member's name/],
    ['{"name":"x","skip":false,"tag":"t1","out":1}', /data\.jsonl:401:1 +this record has no test\.in/],
    ['{"name":"x","skip":false,"tag":[],"in":1,"out":1,"tag":{}}', /data\.jsonl:401:1 +an item of "tags" is a map/],
    [Buffer.from([0x22, 0xff, 0x22]), /data\.jsonl:401 +is not UTF-8 text/],
  ])("%s", async (last, message) => {
    const content = Buffer.concat([Buffer.from(asLines), Buffer.from(last)]);
    const project = workspace({ "data.jsonl": content, "s.yaml": suiteOf("data.jsonl") });
    const run = await project.invigil(["run", "s.yaml", "--", "no-such-program"]);
    expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });

  test("an array over many lines is named as the cause", async () => {
    await expect(casesOf("data.jsonl", asArray)).rejects.toMatchObject({
      hint: expect.stringContaining("one JSON value over several lines"),
    });
  });

  test("an array on one line is named as the cause", async () => {
    const project = workspace({
      "data.jsonl": `[${records}]`,
      "s.yaml": suiteOf("data.jsonl").replace(/ +where:.*\n/, ""),
    });
    expect((await project.invigil(["list", "s.yaml"])).stderr).toContain("this JSON array is one line");
  });
});

test("a file that is cut at a line's end while it is read is refused, not taken for a smaller suite", () => {
  const file = workspace({ "data.jsonl": "1\n".repeat(50_000) }).path("data.jsonl");
  const lines = jsonLines(file, {});
  lines.next();
  truncateSync(file, 60_000);
  expect(() => [...lines]).toThrow("changed while it was read");
});

test("a line's text is read once more for the places of all its records", () => {
  const file = workspace({ "data.jsonl": `{"tests":[${Array(1000).fill(1)}]}` }).path("data.jsonl");
  const [line] = jsonLines(file, {});
  const values = vi.spyOn(Reader.prototype, "value");
  const columns = Array.from({ length: 1000 }, (_, n) => line.at([0, "tests", n]).column);
  const { length } = values.mock.calls;
  values.mockRestore();
  expect(columns.slice(-2)).toEqual([2007, 2009]);
  expect(length).toBeLessThan(3000);
});

test.each([
  ["the last byte of a chunk", [0xe9, 0x41], 1],
  ["the first byte of a chunk", [0x41, 0xa9], 1],
  ["a line after a character that two chunks share", [0xc3, 0xa9, 0x0a, 0xff], 2],
  ["a line after a replacement character", [...Buffer.from("\ufffd\n"), 0xff], 2],
])("bytes that are not UTF-8 have their line, held or streamed: %s", (_, bytes, line) => {
  const content = Buffer.concat([Buffer.alloc(48 * 1024 - 1, "a"), Buffer.from(bytes), Buffer.from("\n\n\n")]);
  const file = workspace({ "data.jsonl": content }).path("data.jsonl");
  expect(() => [...textChunks(file, {})]).toThrow(`data.jsonl:${line}  is not UTF-8`);
  expect(() => decode(file, content)).toThrow(`data.jsonl:${line}  is not UTF-8`);
});
