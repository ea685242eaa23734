import { Option } from "commander";
import {
  PLACEHOLDER,
  placeholderEntry,
  presetConfig,
  suiteEntry,
  UPSTREAMS,
} from "../../commands/init/preset-config.ts";
import {
  CONFIG,
  STARTER_FOLDER,
  STARTERS,
  type StarterLanguage,
  SUITE,
  starterEntry,
  starterFiles,
} from "../../commands/init/starters.ts";
import { InvigilError } from "../../errors.ts";
import { shownPath } from "../../files/read.ts";
import { packageFile } from "../../package.ts";
import { preset } from "../../presets/table.ts";
import { configHere } from "../../project/project.ts";
import { shellCommand } from "../../text/shell.ts";
import { invocation } from "../invocation.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { paint, print } from "../print.ts";

const LANGUAGES = Object.keys(STARTERS);

const page = (name: string): string => shownPath(packageFile(`docs/reference/${name}.md`));

export const define: Definer = (command) => {
  command
    .description("write an adapter and a starter suite, or a config for a preset; never overwrites")
    .addOption(new Option("--lang <language>", LANGUAGES.join(", ")))
    .option("--suite <preset>", `write a config that fetches this suite: ${Object.keys(UPSTREAMS).join(", ")}`)
    .action(({ lang, suite }: { lang?: string; suite?: string }) =>
      suite === undefined
        ? initStarter(languageOf(lang))
        : initPreset(suite.toLowerCase(), lang === undefined ? undefined : languageOf(lang)),
    );
};

function initStarter(language: StarterLanguage): void {
  const { config, configured } = create(starterFiles(language));
  print(`\nYour code goes in ${adapterOf(language)}, and your cases in ${SUITE}.`);
  if (!configured) print(`See that ${config} has this under "subjects":\n\n${starterEntry(language)}`);
  printNext(configured ? ["run"] : ["run", SUITE, "--subject", language]);
}

async function initPreset(suite: string, language: StarterLanguage | undefined): Promise<void> {
  // Refuses an unknown preset or variant.
  await preset(suite);
  const name = suite.replace(/@.*/s, "");
  const upstream = UPSTREAMS[name];
  if (upstream === undefined) {
    const hint = `Give a checkout with --root, as ${page(name)} shows.`;
    throw new InvigilError(`the preset ${name} is not tied to a single commit of its data`, { hint });
  }
  const entry = suiteEntry(suite, upstream);
  const subject = language ? starterEntry(language) : placeholderEntry(upstream);
  const texts = language ? starterFiles(language) : new Map<string, string>();
  texts.delete(SUITE);
  const { config, configured } = create(texts.set(CONFIG, presetConfig(entry, subject)));
  print("");
  if (language) {
    print(`Replace the samples in ${adapterOf(language)} with a call to your library: until then, every case fails.`);
    print("Write a function for each kind of request:\n");
    for (const [kind, contract] of Object.entries(upstream.kinds)) print(`  ${kind} ${contract}`);
    print(`\n${page("presets")} has the details and the variants of ${name}.`);
  } else if (configured) print(`Put your command in the place of ${PLACEHOLDER} in ${config}.`);
  if (!configured) print(`See that ${config} has this under "suites":\n\n${entry}`);
  if (!configured && language) print(`And this under "subjects":\n\n${subject}`);
  print("The first run fetches the suite with git.");
  printNext(configured ? ["run"] : ["run", suite]);
}

/** Writes the files whose names are free. `configured` tells whether the config was one of them. */
function create(texts: ReadonlyMap<string, string>): { config: string; configured: boolean } {
  const { files } = openProject({});
  // A new invigil.yaml would hide a config of another name.
  const config = configHere() ?? CONFIG;
  let configured = false;
  for (const [path, text] of texts) {
    const file = path === CONFIG ? config : path;
    const written = files.create(file, text);
    if (path === CONFIG) configured = written;
    print(written ? `wrote  ${file}` : `kept   ${file} ${paint("dim", "(it was there already)")}`);
  }
  return { config, configured };
}

const adapterOf = (language: StarterLanguage): string => `${STARTER_FOLDER}/${STARTERS[language].files[0]}`;

function printNext(words: readonly string[]): void {
  print(`Next:\n\n  ${shellCommand([...invocation(), ...words], process.platform === "win32")}`);
}

function languageOf(name: string | undefined): StarterLanguage {
  const language = name?.toLowerCase() ?? "";
  if (LANGUAGES.includes(language)) return language as StarterLanguage;
  throw new InvigilError(name === undefined ? "init needs a language" : `there is no starter for "${name}"`, {
    hint: `Give --lang ${LANGUAGES.join("|")}, or --suite PRESET. ${page("protocol")} has all that an adapter in another language needs.`,
  });
}
