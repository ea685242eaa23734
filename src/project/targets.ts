import type { TargetFlags } from "../cli/options.ts";
import { warn } from "../cli/print.ts";
import { InvigilError } from "../errors.ts";
import { NothingSelected, type SelectOptions, select } from "../run/select.ts";
import type { Suite } from "../suite/suite.ts";
import { suggestion } from "../text/nearest.ts";
import type { Config, SubjectEntry } from "./config-file.ts";
import { chosenSubjects, openConfig } from "./subjects.ts";
import { entriesFor, openListed, openSuite, selectsCases, sourceOf } from "./suites.ts";

/** One suite and one subject to hold to it. */
export interface Target {
  readonly suite: Suite;
  readonly select: SelectOptions;
  readonly entry: Partial<SubjectEntry> & Pick<SubjectEntry, "command">;
  readonly gapsFile: string | undefined;
  /** The words after `invigil run` that name this pair again: those before any selection, and those after it. */
  readonly words: readonly [before: readonly string[], after: readonly string[]];
}

export interface Targets {
  readonly targets: readonly Target[];
  readonly config: Config | undefined;
}

/** The pairs that a command line asks for: the one that it spells out, or those of the config. */
export async function targetsOf(
  name: string | undefined,
  flags: TargetFlags,
  command: readonly string[] | undefined,
): Promise<Targets> {
  if (command === undefined) return fromConfig(name, flags, await openConfig(flags.config));
  if (name === undefined)
    throw new InvigilError("a suite must be named before the command", { hint: "invigil run SUITE -- COMMAND" });
  if (flags.config !== undefined || flags.subject) {
    throw new InvigilError('--config and --subject choose from a config, and cannot go with a command after "--"');
  }
  const suite = await openSuite(await sourceOf(name), flags);
  const words = [
    [name, ...repeatedFlags(flags)],
    ["--", ...command],
  ] as const;
  return {
    targets: [{ suite, select: flags, entry: { command, name: flags.name }, gapsFile: flags.gaps, words }],
    config: undefined,
  };
}

async function fromConfig(name: string | undefined, flags: TargetFlags, config: Config): Promise<Targets> {
  const subjects = chosenSubjects(config, flags.subject);
  if (flags.name !== undefined)
    throw new InvigilError('--name is for a command after "--"; a config names its own subjects');
  if (flags.gaps !== undefined && subjects.length > 1)
    throw new InvigilError("--gaps is for one subject: add --subject NAME");
  checkSuiteNames(config);

  const entries = name === undefined ? config.suites : entriesFor(config, name);
  if (flags.root !== undefined && entries.length > 1)
    throw new InvigilError("--root is for one suite: name it, as in invigil run SUITE --root PATH");
  const targets: Target[] = [];
  const empty: InvigilError[] = [];
  // A suite that the config doesn't list is run against all of its subjects.
  for (const entry of entries.length > 0 ? entries : [undefined]) {
    const held = subjects.filter(({ suites }) => !entry || (suites?.includes(entry.suite) ?? true));
    if (held.length === 0) continue;
    const { suite, selection } = await openListed(entry ? { config, entry } : (name as string), flags);
    try {
      select(suite, selection);
    } catch (error) {
      // A selection from the command line may be meant for another of the suites.
      if (!(selectsCases(flags) && error instanceof NothingSelected)) throw error;
      empty.push(error);
      continue;
    }
    for (const subject of held) {
      const words = [entry?.suite ?? (name as string), "--subject", subject.name, ...repeatedFlags(flags)];
      targets.push({
        suite,
        select: selection,
        entry: subject,
        gapsFile: flags.gaps ?? subject.gaps,
        words: [words, []],
      });
    }
  }
  if (targets.length === 0) throw empty[0] ?? new InvigilError("the config holds none of these subjects to that suite");
  for (const { message } of empty) warn(`${message}, which is left out`);
  return { targets, config };
}

function checkSuiteNames({ suites, subjects }: Config): void {
  const known = suites.map(({ suite }) => suite);
  const idle = suites.find(({ suite }) =>
    subjects.every((subject) => subject.suites && !subject.suites.includes(suite)),
  );
  for (const subject of subjects) {
    for (const [at, name] of (subject.suites ?? []).entries()) {
      if (known.includes(name)) continue;
      const message = `${JSON.stringify(name)} is not among the config's suites`;
      throw new InvigilError(message, { place: subject.place("suites", at), hint: suggestion(name, known) });
    }
  }
  if (idle)
    throw new InvigilError("no subject is held to this suite", {
      place: idle.place(),
      hint: 'Add it to a subject\'s "suites".',
    });
}

/** The flags that a rerun of one case needs too, with the unit that each is typed in. */
const REPEATED = {
  config: 1,
  root: 1,
  gaps: 1,
  transport: 1,
  timeout: 1,
  startTimeout: 1,
  maxDepth: 1,
  maxFile: 2 ** 20,
  maxLine: 2 ** 20,
} as const;

export function repeatedFlags(flags: TargetFlags): string[] {
  return Object.entries(REPEATED).flatMap(([key, unit]) => {
    const value = flags[key as keyof typeof REPEATED];
    if (value === undefined) return [];
    return [
      `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
      String(typeof value === "number" ? value / unit : value),
    ];
  });
}
