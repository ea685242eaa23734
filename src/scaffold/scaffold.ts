import { readFileSync } from "node:fs";
import { packageFile } from "../package.ts";
import { FOLDER, type Language, STARTERS, type Starter } from "./starters.ts";

export const CONFIG = "invigil.yaml";
export const SUITE: string = `${FOLDER}/starter.suite.yaml`;

const shipped = (path: string): string => readFileSync(packageFile(`adapters/${path}`), "utf8");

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
