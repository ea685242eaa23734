import { InvigilError } from "../errors.ts";
import { SharedExclusions } from "../select/exclusions.ts";
import { NothingSelected, select } from "../select/select.ts";
import { flagOf, scaleOf } from "../settings/setting.ts";
import { ROWS } from "../settings/table.ts";
import { suggestion } from "../text/nearest.ts";
import type { Config, SubjectEntry, SuiteEntry } from "./config-file.ts";
import { type Project, type ProjectOptions, picksCases, type SelectedSuite, selectsCases } from "./project.ts";
import type { ProjectSubject } from "./subjects.ts";

/** One suite, and one subject to run it against. */
export interface Target extends SelectedSuite, ProjectSubject {
  readonly gapsFiles: readonly string[];
  /** The words after `invigil run` that name this pair again: those before any selection, and those after it. */
  readonly words: readonly [before: readonly string[], after: readonly string[]];
}

/** The pairs to run: the one that a command line spells out, or those of the config. `name` picks one suite. */
export async function resolveTargets(
  project: Project,
  name: string | undefined,
  beforeLoading?: (subjects: readonly ProjectSubject[]) => void,
): Promise<Target[]> {
  const { options } = project;
  const { command } = options;
  if (command?.length === 0 && options.url !== undefined && name === undefined)
    throw new InvigilError("--url needs a suite, or one of the config's subjects", {
      hint: "invigil run SUITE --url URL, or invigil run --subject NAME --url URL",
    });
  if (command !== undefined && name === undefined)
    throw new InvigilError("a suite must be named before the command", { hint: "invigil run SUITE -- COMMAND" });
  const subjects = await project.subjects();
  if (options.gaps !== undefined && subjects.length > 1)
    throw new InvigilError("--gaps is for one subject: add --subject NAME");
  const entries = command ? [] : await project.entriesFor(name);
  if (!command) checkSuiteNames((await project.config()) as Config);
  if (options.root !== undefined && entries.length > 1)
    throw new InvigilError("--root is for one suite: name it, as in invigil run SUITE --root PATH");

  beforeLoading?.(subjects);
  const targets: Target[] = [];
  const empty: InvigilError[] = [];
  const leaveOut = (error: unknown): void => {
    // A selection from the command line may be meant for another of the suites.
    if (!(selectsCases(options) && error instanceof NothingSelected)) throw error;
    empty.push(error);
  };
  const exclusions = new SharedExclusions();
  // A suite that the config doesn't list is run against all of its subjects.
  for (const wanted of entries.length > 0 ? entries : [name as string]) {
    const held = subjects.filter(({ entry }) => isHeldTo(entry, wanted));
    if (held.length === 0) continue;
    let selected: SelectedSuite;
    try {
      selected = await project.suite(wanted);
    } catch (error) {
      leaveOut(error);
      continue;
    }
    // A mistake in the config's own selection is an error, whatever the flags exclude.
    if (typeof wanted !== "string" && selectsCases(options) && !picksCases(options)) select(selected.suite, wanted);
    // --failed knows each failure's suite. Leaving a suite out over one of its ids would hide its other failures.
    const { case: ids, tag } = selected.selection;
    if (options.failed !== undefined && ids?.length) select(selected.suite, { case: ids, tag });
    if (entries.length > 1 && selectsCases(options)) selected = exclusions.fit(selected);
    try {
      if (!command) select(selected.suite, selected.selection);
    } catch (error) {
      leaveOut(error);
      continue;
    }
    for (const subject of held) {
      const chosen = command ? [] : ["--subject", subject.entry.name as string];
      const before = [typeof wanted === "string" ? wanted : wanted.suite, ...chosen, ...repeatedFlags(options)];
      const words = [before, command?.length ? ["--", ...command] : []] as const;
      targets.push({ ...selected, ...subject, gapsFiles: [options.gaps ?? subject.entry.gaps ?? []].flat(), words });
    }
  }
  exclusions.refuseUnused();
  if (targets.length === 0) throw empty[0] ?? new InvigilError("none of these subjects runs that suite in the config");
  for (const { message } of empty) project.listener.warn(`${message}, which is left out`);
  return targets;
}

export const isHeldTo = ({ suites }: Partial<SubjectEntry>, wanted: SuiteEntry | string): boolean =>
  typeof wanted === "string" || (suites?.includes(wanted.suite) ?? true);

function checkSuiteNames({ suites, subjects }: Config): void {
  const known = suites.map(({ suite }) => suite);
  const idle = suites.find((entry) => !subjects.some((subject) => isHeldTo(subject, entry)));
  for (const subject of subjects) {
    for (const [at, name] of (subject.suites ?? []).entries()) {
      if (known.includes(name)) continue;
      const message = `${JSON.stringify(name)} is not among the config's suites`;
      throw new InvigilError(message, { place: subject.place("suites", at), hint: suggestion(name, known) });
    }
  }
  if (idle)
    throw new InvigilError("no subject runs this suite", {
      place: idle.place(),
      hint: 'Add it to a subject\'s "suites".',
    });
}

/** The flags that a rerun of one case needs too. */
export function repeatedFlags(options: ProjectOptions): string[] {
  const wordsOf = (name: string, scale = 1): string[] =>
    [options[name as keyof ProjectOptions] ?? []].flat().flatMap((each) => {
      if (typeof each === "boolean") return each ? flagOf(name) : [];
      return [flagOf(name), String(typeof each === "number" ? each / scale : each)];
    });
  const settings = ROWS.flatMap(([name, setting]) => (setting.inRerun ? wordsOf(name, scaleOf(setting)) : []));
  return [...wordsOf("config"), ...wordsOf("gaps"), ...settings];
}
