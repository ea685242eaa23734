import { Option } from "commander";
import { InvigilError } from "../../errors.ts";
import { configHere } from "../../project/project.ts";
import { CONFIG, FOLDER, type Language, STARTERS, SUITE, starterFiles, subjectEntry } from "../../scaffold/scaffold.ts";
import { shellCommand } from "../../text/shell.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { paint, print } from "../print.ts";

const LANGUAGES = Object.keys(STARTERS);

export const define: Definer = (command) => {
  command
    .description("write an adapter, a starter suite and invigil.yaml; never overwrites")
    .addOption(new Option("--lang <language>", LANGUAGES.join(", ")))
    .action(({ lang }: { lang?: string }) => {
      const language = languageOf(lang);
      const { files, listener } = openProject({});
      // A new invigil.yaml would hide a config of another name.
      const config = configHere() ?? CONFIG;
      let configured = false;
      for (const [path, text] of starterFiles(language)) {
        const file = path === CONFIG ? config : path;
        const written = files.create(file, text);
        if (path === CONFIG) configured = written;
        print(written ? `wrote  ${file}` : `kept   ${file} ${paint("dim", "(it was there already)")}`);
      }
      print(`\nYour code goes at the top of ${FOLDER}/${STARTERS[language].files[0]}, and your cases in ${SUITE}.`);
      if (!configured) print(`See that ${config} has this under "subjects":\n\n${subjectEntry(language)}`);
      const next = configured ? ["run"] : ["run", SUITE, "--subject", language];
      print(`Next:\n\n  ${shellCommand([...listener.invocation, ...next], process.platform === "win32")}`);
    });
};

function languageOf(name: string | undefined): Language {
  const language = name?.toLowerCase() ?? "";
  if (LANGUAGES.includes(language)) return language as Language;
  throw new InvigilError(name === undefined ? "init needs a language" : `there is no starter for "${name}"`, {
    hint: `Give --lang ${LANGUAGES.join("|")}. docs/protocol.md has all that an adapter in another language needs.`,
  });
}
