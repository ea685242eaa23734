import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { causeOf } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";
import { FOLDER, type Language, STARTERS, type Starter } from "./starters.ts";

export const CONFIG = "invigil.yaml";
export const SUITE: string = `${FOLDER}/starter.suite.yaml`;

// This file and the chunk that it is bundled into both lie two folders below the package's root.
const shipped = (path: string): string => readFileSync(new URL(`../../adapters/${path}`, import.meta.url), "utf8");

/** The lines under `subjects:` for a language's starter. */
export function subjectEntry(language: Language): string {
  const { build, command }: Starter = STARTERS[language];
  return `  ${language}:\n${build ? `    build: ${build}\n` : ""}    command: ${command}\n`;
}

/** The text of each file that makes up a starter, by its path. */
export function starterFiles(language: Language): Map<string, string> {
  const { files, build }: Starter = STARTERS[language];
  const texts = new Map(files.map((name) => [`${FOLDER}/${name}`, shipped(`${language}/${name}`)]));
  if (build) texts.set(`${FOLDER}/.gitignore`, "/target\n");
  texts.set(SUITE, shipped("starter.suite.yaml"));
  return texts.set(CONFIG, `format: invigil/config@1\nsuites:\n  - ${SUITE}\nsubjects:\n${subjectEntry(language)}`);
}

/** Writes a file unless its name is taken, and tells whether it did. */
export function create(file: string, text: string): boolean {
  try {
    mkdirSync(dirname(file), { recursive: true });
    // "wx" leaves no moment between looking and writing, and does not write through a link.
    writeFileSync(file, text, { flag: "wx" });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === "EEXIST" && syscall === "open") return false;
    // A later init would keep half a file.
    if (syscall === "write") rmSync(file, { force: true });
    throw new InvigilError(`cannot be written: ${causeOf(error)}`, { place: { file } });
  }
}
