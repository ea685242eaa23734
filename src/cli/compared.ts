import { resolve } from "node:path";
import type { Config } from "../config/config-file.ts";
import { splitCommand } from "../config/words.ts";
import { InvigilError, messageOf } from "../json/error.ts";
import type { SelectOptions } from "../suite/select.ts";
import type { Suite } from "../suite/suite.ts";
import type { SelectFlags, SuiteFlags } from "./options.ts";
import { configHere, openConfig } from "./subjects.ts";
import { openSuite, sourceOf } from "./suites.ts";
import type { Target } from "./targets.ts";

export interface ComparedFlags extends SuiteFlags, SelectFlags {
  readonly config?: string;
  readonly subject?: readonly string[];
}

export interface Compared {
  readonly suite: Suite;
  readonly select: SelectOptions;
  readonly entries: readonly Target["entry"][];
  /** The files that were read, which no output may replace. */
  readonly files: readonly string[];
}

/** The suite and the subjects that a command line names. Each `--subject` is a name in the config, or a command. */
export async function comparedOf(name: string | undefined, flags: ComparedFlags): Promise<Compared> {
  const file = flags.config ?? configHere();
  const found = file === undefined ? undefined : await openConfig(file);
  const named = (text: string): Target["entry"] | undefined => found?.subjects.find((each) => each.name === text);
  // With a suite and commands spelt out, a config that merely lies here has no say.
  const config = name === undefined || flags.config || (flags.subject?.some(named) ?? true) ? found : undefined;

  const listed = config && listedSuite(config, name);
  if (listed === undefined && name === undefined) {
    throw new InvigilError("compare needs one suite: name it", {
      hint: config && `The config has ${config.suites.map(({ suite }) => suite).join(", ")}.`,
    });
  }
  const entries =
    flags.subject?.map((text) => named(text) ?? { command: wordsOf(text) }) ??
    config?.subjects.filter(({ suites }) => !listed || (suites?.includes(listed.suite) ?? true));
  if (entries === undefined || entries.length < 2) {
    const hint = 'Give --subject "COMMAND" twice or more, or list the subjects in invigil.yaml.';
    throw new InvigilError("compare needs at least two subjects", { hint });
  }

  const source = await (listed ? sourceOf(listed.suite, config.folder, listed.place()) : sourceOf(name as string));
  const root = flags.root ?? listed?.root ?? (listed && typeof source !== "string" ? config.folder : undefined);
  const hasOwnSelection = flags.filter ?? flags.case ?? flags.tag;
  return {
    suite: await openSuite(source, { ...flags, root }, "optional"),
    select: hasOwnSelection ? flags : { filter: listed?.filter, tag: listed?.tag, shard: flags.shard },
    entries,
    files: [source, file].filter((each) => typeof each === "string"),
  };
}

function listedSuite({ suites, folder }: Config, name: string | undefined): Config["suites"][number] | undefined {
  if (name === undefined) return suites.length === 1 ? suites[0] : undefined;
  return suites.find(({ suite }) => suite === name || resolve(folder, suite) === resolve(name));
}

function wordsOf(command: string): string[] {
  try {
    return splitCommand(command);
  } catch (error) {
    throw new InvigilError(`--subject ${JSON.stringify(command)} ${messageOf(error)}`);
  }
}
