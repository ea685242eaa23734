import { readFileSync } from "node:fs";
import { readBytes, statOf } from "../../files/read.ts";
import { packageFile } from "../../package.ts";

/** Where a starter's files go. In a folder of their own they cannot clash with the project's build files. */
export const STARTER_FOLDER = "conformance";

interface Starter {
  /** In the package's adapters/LANGUAGE. The first is the one to edit. */
  readonly files: readonly [string, ...string[]];
  /** No word has a space in it, so each command can be written as one line. */
  readonly command: string;
  readonly build?: string;
}

const cargo = (verb: string): string => `cargo ${verb} --quiet --manifest-path ${STARTER_FOLDER}/Cargo.toml`;

export const STARTERS = {
  typescript: { files: ["adapter.ts"], command: `invigil serve ${STARTER_FOLDER}/adapter.ts` },
  // With this extension it is a module in a package of either type.
  javascript: { files: ["adapter.mjs"], command: `invigil serve ${STARTER_FOLDER}/adapter.mjs` },
  python: { files: ["adapter.py"], command: `invigil serve ${STARTER_FOLDER}/adapter.py` },
  // With no go.mod of its own, the adapter belongs to the module around it and can import its packages.
  // Its files are named, since a folder cannot be run outside a module.
  go: {
    files: ["adapter.go", "protocol.go"],
    command: `go run ${STARTER_FOLDER}/adapter.go ${STARTER_FOLDER}/protocol.go`,
  },
  rust: { files: ["adapter.rs", "protocol.rs", "Cargo.toml"], build: cargo("build"), command: cargo("run") },
  java: {
    files: ["Adapter.java", "Protocol.java", "pom.xml"],
    build: `mvn --quiet --batch-mode --file ${STARTER_FOLDER}/pom.xml package`,
    command: `java -jar ${STARTER_FOLDER}/target/adapter.jar`,
  },
} as const satisfies Record<string, Starter>;

export type StarterLanguage = keyof typeof STARTERS;

export const CONFIG = "invigil.yaml";
export const SUITE: string = `${STARTER_FOLDER}/starter.suite.yaml`;

const shipped = (path: string): string => readFileSync(packageFile(`adapters/${path}`), "utf8");

/** An adapter that is there already may speak the protocol itself. A second copy beside it would clash with its names. */
function starterFor(language: StarterLanguage): Starter {
  const starter: Starter = STARTERS[language];
  const [name, ...others] = starter.files;
  const adapter = `${STARTER_FOLDER}/${name}`;
  const protocol = others.find((file) => /^protocol\./i.test(file));
  if (!protocol || !statOf(adapter)?.isFile() || !readBytes(adapter).includes("INVIGIL_PROTOCOL")) return starter;
  const command = starter.command.replace(` ${STARTER_FOLDER}/${protocol}`, "");
  return { ...starter, files: [name, ...others.filter((file) => file !== protocol)], command };
}

/** The lines under `subjects:` for a language's starter. */
export function starterEntry(language: StarterLanguage): string {
  const { build, command } = starterFor(language);
  return `  ${language}:\n${build ? `    build: ${build}\n` : ""}    command: ${command}\n`;
}

/** The text of each file that makes up a starter, by its path. */
export function starterFiles(language: StarterLanguage): Map<string, string> {
  const { files, build } = starterFor(language);
  const texts = new Map(files.map((name) => [`${STARTER_FOLDER}/${name}`, shipped(`${language}/${name}`)]));
  if (build) texts.set(`${STARTER_FOLDER}/.gitignore`, "/target\n");
  texts.set(SUITE, shipped("starter.suite.yaml"));
  return texts.set(CONFIG, `format: invigil/config@1\nsuites:\n  - ${SUITE}\nsubjects:\n${starterEntry(language)}`);
}
