import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../src/errors.ts";
import { parseJson } from "../../src/json/parse.ts";
import { valueAt } from "../../src/json/pointer.ts";
import { printJson } from "../../src/json/print.ts";
import { isNumber, type Json } from "../../src/json/value.ts";
import { textOf } from "../../src/text/bytes.ts";
import { PROTOCOL } from "./protocol.ts";

const REFERENCE = /^(\w+(?:\.\w+)?)\[(\d+)\]$/;

/** The vector that a reference such as `serialize.accept[7]` or `scenarios[3]` names in a file. */
export type Lookup = (file: string, reference: unknown) => Json;

/** Reads each file of a specification's folder at most once. Its errors are never refusals. */
export function vectorFiles(specFolder: string | undefined): Lookup {
  const documents = new Map<string, Json>();
  return (file, reference) => {
    if (!specFolder) throw new Error("FUNORA_SPEC_DIR is not set: it names the folder that holds spec/conformance");
    const path = join(specFolder, "spec", "conformance", `${file}.vectors.json`);
    const [, list, index] = (typeof reference === "string" && REFERENCE.exec(reference)) || [];
    if (list === undefined) throw new Error(`${JSON.stringify(reference)} is not a reference to a vector`);
    const document = documents.get(file) ?? read(path);
    documents.set(file, document);
    const vector = valueAt(document, [...list.split("."), Number(index)]);
    if (vector === undefined) throw new Error(`${path} has no ${reference}`);
    return vector;
  };
}

function read(path: string): Json {
  const text = textOf(readFileSync(path));
  try {
    if (text === undefined) throw new Error("it is not UTF-8");
    const document = parseJson(text.replace(/^\ufeff/, ""));
    const stamp = valueAt(document, ["runner_protocol"]) ?? null;
    if (isNumber(stamp) && Number(stamp) === PROTOCOL) return document;
    throw new Error(`its runner_protocol is ${printJson(stamp)}, and this program speaks ${PROTOCOL}`);
  } catch (error) {
    throw new Error(`cannot use ${path}: ${messageOf(error)}`);
  }
}
