import { mkdirSync, symlinkSync } from "node:fs";
import { withValueAt } from "../../../src/json/edit.ts";
import { parseJson } from "../../../src/json/parse.ts";
import { parsePointer } from "../../../src/json/pointer.ts";
import { prettyJson } from "../../../src/json/print.ts";
import { workspace } from "../../support/invigil.ts";
import { corpusOf } from "./reference.ts";

export const HEX = "0123456789abcdef".repeat(4);
const DIGESTS = [
  "source_",
  "profile_",
  "dependency_",
  "",
  "canonical_document_",
  "canonical_ir_",
  "canonical_execution_ir_",
];
export const IR = {
  ir_format: "ir",
  flow: "a",
  version: "1.0.0",
  ...Object.fromEntries(DIGESTS.map((name) => [`${name}digest`, HEX])),
};

const FIXTURE = '{"flows": [{"name": "a", "list": [1, 2.50], "a/b": {"~": null}}, {}], "text": "x", "n\\n": {}}';
export const SOUND = corpusOf(
  {
    identifier: "first",
    source: { path: "flows.json", pointer: "/flows/0", mutations: [{ path: "/list/-", replacement: { deep: 1 } }] },
    expected: { compilation: "succeeded", diagnostics: [], ir: IR },
    turns: [{ payload: { a: 1 }, expected_trace: { status: "progress" } }],
  },
  {
    identifier: "second",
    source: { path: "flows.json", pointer: "" },
    expected: { compilation: "skipped", diagnostics: [{ code: "X", severity: "error", path: "/a" }] },
  },
);
export const TEXT = prettyJson(SOUND);

/** The sound manifest with this JSON text at a pointer, or with nothing there. */
export const edited = (pointer, json = undefined) =>
  prettyJson(withValueAt(SOUND, parsePointer(pointer), json && parseJson(json)));
export const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

export const BAD_FIXTURES = {
  "repeat.json": '{"a": 1,\n "a": 1}',
  "bom.json": "\uFEFF{}",
  "nan.json": '{"a": NaN}',
  "comment.json": "{} // none",
  "empty.json": "",
  "latin1.json": Buffer.from('{"a": "é"}', "latin1"),
  "infinite.json": '{"a": 1e999}',
  "long.json": `{"a": ${"9".repeat(4301)}}`,
  "deep.json": `{"a": ${nested(5000)}}`,
  "list.json": "[]",
};

export function corpusFolder() {
  const space = workspace({ "outside.json": "{}", "corpus-2/near.json": "{}" });
  const files = {
    "flows.json": FIXTURE,
    "flows.txt": "{}",
    "FLOWS.JSON5": "{}",
    "LOUD.JSON": "{}",
    ".json": "{}",
    ".env.json": "{}",
    ".envs/a.json": "{}",
    "sub/inner/a.json": "{}",
    "sub/b.json": "{}",
    "..dots.json": "{}",
    "unused.json": '{"a": {}, "b": 1e999}',
    ...BAD_FIXTURES,
  };
  for (const [name, content] of Object.entries(files)) space.write(`corpus/${name}`, content);
  mkdirSync(space.path("corpus/folder.json"));
  const links = {
    "out.json": "../outside.json",
    up: "..",
    "text.json": "flows.txt",
    "loop.json": "loop.json",
    "broken.json": "gone.json",
    alias: "flows.json",
    inner: "sub/inner",
    "secret.json": ".env.json",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, space.path(`corpus/${name}`));
  return space;
}
