// Adds to a folder that has a file of inputs for each kind. What the files hold already stays, byte for byte.
import { join } from "node:path";
import { readDocument } from "../../documents/read.ts";
import { InvigilError } from "../../errors.ts";
import type { ProjectFiles } from "../../files/project-files.ts";
import { readBytes, shownPath, statOf } from "../../files/read.ts";
import { type Json, parseJson, printJson } from "../../json/index.ts";
import { textOf } from "../../text/bytes.ts";
import { CAPTURED_MARK, inputFilesIn } from "../record/bare-inputs.ts";
import type { CapturedKind } from "./captured.ts";

const namesIn = (folder: string): readonly string[] => (statOf(folder) ? inputFilesIn(folder).names : []);

/** Refuses, before the tests run, a folder that could not be added to. */
export async function checkInputFolder(files: ProjectFiles, folder: string): Promise<void> {
  files.refuseOverwriting({ other: [folder && join(folder, "KIND.jsonl")] });
  for (const name of namesIn(folder)) await readInputs(join(folder, name));
}

/** Returns how many inputs were new. */
export async function addInputs(files: ProjectFiles, folder: string, kinds: readonly CapturedKind[]): Promise<number> {
  const taken = new Map(namesIn(folder).map((name) => [name.toLowerCase(), name]));
  let added = 0;
  for (const { kind, inputs } of kinds) {
    if (inputs.length === 0) continue;
    // Some file systems take a class's "Parser.jsonl" for a function's "parser.jsonl".
    let name = `${kind}.jsonl`;
    for (let n = 2; (taken.get(name.toLowerCase()) ?? name) !== name; n++) name = `${kind}~${n}.jsonl`;
    taken.set(name.toLowerCase(), name);
    const file = join(folder, name);
    const { text, known } = await readInputs(file);
    const fresh = inputs.filter((line) => known.size === 0 || !known.has(printJson(parseJson(line))));
    if (fresh.length === 0) continue;
    const end = text.includes("\r\n") ? "\r\n" : "\n";
    files.write(file, text + (/[^\n]$/.test(text) ? end : "") + fresh.join(end) + end, "other");
    added += fresh.length;
  }
  if (added > 0)
    files.write(join(folder, CAPTURED_MARK), "Tells invigil record that these are captured calls.\n", "other");
  return added;
}

async function readInputs(file: string): Promise<{ text: string; known: ReadonlySet<string> }> {
  if (!statOf(file)) return { text: "", known: new Set() };
  const text = textOf(readBytes(file));
  if (text === undefined) {
    throw new InvigilError("is not UTF-8 text", { place: { file: shownPath(file) }, hint: "Save it as UTF-8." });
  }
  const inputs = (await readDocument(file, {}, "jsonl")).value as readonly Json[];
  return { text, known: new Set(inputs.map((input) => printJson(input))) };
}
