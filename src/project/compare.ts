import type { SelectFlags, SuiteFlags } from "../cli/options.ts";
import { InvigilError, messageOf } from "../errors.ts";
import type { SelectOptions } from "../run/select.ts";
import type { Suite } from "../suite/suite.ts";
import { splitCommand } from "../text/split-command.ts";
import type { Config } from "./config-file.ts";
import { configHere, openConfig } from "./subjects.ts";
import { entriesFor, openListed } from "./suites.ts";
import type { Target } from "./targets.ts";

export interface ComparedFlags extends SuiteFlags, SelectFlags {
  readonly config?: string;
  readonly subject?: readonly string[];
}

export interface Compared {
  readonly suite: Suite;
  readonly select: SelectOptions;
  readonly entries: readonly Target["entry"][];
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

  const { suite, selection } = await openListed(
    listed ? { config, entry: listed } : (name as string),
    flags,
    "optional",
  );
  return { suite, select: selection, entries };
}

function listedSuite(config: Config, name: string | undefined): Config["suites"][number] | undefined {
  if (name !== undefined) return entriesFor(config, name)[0];
  return config.suites.length === 1 ? config.suites[0] : undefined;
}

function wordsOf(command: string): string[] {
  try {
    return splitCommand(command);
  } catch (error) {
    throw new InvigilError(`--subject ${JSON.stringify(command)} ${messageOf(error)}`);
  }
}
