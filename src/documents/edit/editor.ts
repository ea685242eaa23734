import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { InvigilError, isInvigilError } from "../../errors.ts";
import { canonicalJson, prettyJson } from "../../json/print.ts";
import { type Json, type JsonObject, membersOf } from "../../json/value.ts";
import { isModule } from "../../suite/load.ts";
import type { LoadOptions } from "../../suite/suite.ts";
import { shownPath, writeAtomically } from "../files.ts";
import { readDocument, syntaxOf } from "../read.ts";
import { blockMember } from "./yaml-text.ts";

/** The syntax in which a suite of this name is written. */
export function syntaxFor(file: string): "yaml" | "json" {
  const syntax = syntaxOf(file);
  if (syntax !== "lines" && !isModule(file)) return syntax;
  throw new InvigilError("cannot be a suite file", { place: { file }, hint: "End its name with .yaml or .json." });
}

/** The whole text of a new suite file. */
export function suiteText(file: string, suite: JsonObject): string {
  if (syntaxFor(file) === "json") return `${prettyJson(suite)}\n`;
  return membersOf(suite)
    .map(([name, value]) => `${blockMember(name, value, 0)}\n`)
    .join("");
}

/** Writes a file only once a copy of it has been read back, and has held exactly what was meant. */
export async function writeChecked(
  file: string,
  content: string | Uint8Array,
  meant: Json,
  options: LoadOptions,
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "invigil-"));
  const copy = join(folder, basename(file));
  const refuse = (cause: string, hint: string | undefined): never => {
    throw new InvigilError(`is left as it was, since its new text ${cause}`, {
      place: { file: shownPath(file) },
      hint,
    });
  };
  try {
    writeFileSync(copy, content);
    const { value } = await readDocument(copy, { ...options, repeats: "refuse" }).catch((error: unknown) => {
      if (!isInvigilError(error)) throw error;
      return refuse(`could not be read back: ${error.message.replace(shownPath(copy), "")}`, error.hint);
    });
    if (canonicalJson(value) !== canonicalJson(meant)) {
      refuse("would not mean what it should", "An anchor inside a changed oracle can cause this.");
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  writeAtomically(file, content);
}
