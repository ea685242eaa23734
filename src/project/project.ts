import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InvigilError } from "../errors.ts";
import { ProjectFiles } from "../files/project-files.ts";
import { similarFile } from "../files/read.ts";
import { once } from "../once.ts";
import type { Progress } from "../run/run.ts";
import type { SelectOptions } from "../select/select.ts";
import type { SettingsIn } from "../settings/table.ts";
import type { ConnectOptions } from "../subject/subject.ts";
import { load } from "../suite/load.ts";
import type { LoadOptions, Suite } from "../suite/suite.ts";
import { suggestion } from "../text/nearest.ts";
import type { Config, SuiteEntry } from "./config-file.ts";
import type { Failures } from "./failures.ts";
import { type ProjectSubject, resolveSubject } from "./subjects.ts";
import { sourceOf } from "./suites.ts";

const CONFIG_NAMES: readonly string[] = ["invigil.yaml", "invigil.yml", "invigil.json"];

export const configHere = (): string | undefined => CONFIG_NAMES.find((name) => existsSync(name));

/** A command line's flags, or a program's options. Each overrides the config. */
export interface ProjectOptions extends LoadOptions, SelectOptions, ConnectOptions, SettingsIn<"subject" | "judge"> {
  readonly config?: string | undefined;
  /** A report, or a folder of them, whose failures are added to `case`. */
  readonly failed?: string | undefined;
  /** Names of the config's subjects. */
  readonly subject?: readonly string[] | undefined;
  /** A subject that takes the place of the config's. */
  readonly command?: readonly string[] | undefined;
  readonly gaps?: string | readonly string[] | undefined;
}

/** Receives a project's warnings and progress. The project prints nothing itself. */
export interface Listener {
  warn(message: string): void;
  /** Takes the place of `warn` for what a suite left out, which its reports say too. */
  leftOut?(message: string): void;
  buildOutput?(text: string): void;
  /** Says what a wait is for. */
  notice?(message: string): void;
  progress?(title: string): ProgressDisplay;
  /** The words that start Invigil, for commands that rerun a case. */
  readonly invocation: readonly string[];
}

export type ProgressDisplay = { update(progress: Progress): void; clear(): void };

export interface SelectedSuite {
  readonly suite: Suite;
  readonly selection: SelectOptions;
}

/** Resolves a config and flags into suites and subjects, for every command alike. */
export class Project {
  readonly options: ProjectOptions;
  readonly listener: Listener;
  readonly files: ProjectFiles;

  constructor(options: ProjectOptions, listener: Listener, files = new ProjectFiles()) {
    this.files = files;
    // A URL is a subject by itself, unless it is meant for one of a config's.
    const standsAlone = options.url !== undefined && (options.config ?? options.subject) === undefined;
    const command = options.command ?? (standsAlone ? [] : undefined);
    this.options = { ...options, command, onRead: this.files.onRead };
    this.listener = listener;
  }

  /** The config that the options name, or else the current folder's, if it has one. */
  readonly config: () => Promise<Config | undefined> = once(async () => {
    const file = this.options.config ?? configHere();
    return file === undefined ? undefined : (await import("./config-file.ts")).readConfig(file, this.files.onRead);
  });

  /** The subject that `command` gives, or else the chosen ones of the config. `usage` goes into the hint. */
  async subjects(usage = "run SUITE"): Promise<ProjectSubject[]> {
    const { command, name, subject: names } = this.options;
    if (command !== undefined) {
      if ((this.options.config ?? names) === undefined) return [resolveSubject({ command, name }, this)];
      throw new InvigilError(
        '--config and --subject choose from a config, and cannot be used with a command after "--"',
      );
    }
    const config = await this.config();
    if (config === undefined) {
      throw new InvigilError('there is no subject: no command follows "--", and this folder has no invigil.yaml', {
        hint: `${similarFile("invigil.yaml") ?? ""} Try: invigil ${usage} -- COMMAND, or invigil init.`.trim(),
      });
    }
    const known = config.subjects.map((entry) => entry.name);
    const unknown = names?.find((each) => !known.includes(each));
    if (unknown !== undefined)
      throw new InvigilError(`the config has no subject ${JSON.stringify(unknown)}`, {
        hint: suggestion(unknown, known),
      });
    if (name !== undefined)
      throw new InvigilError('--name is for a command after "--"; a config names its own subjects');
    const chosen = config.subjects.filter((entry) => names?.includes(entry.name) ?? true);
    if (this.options.url === undefined) return chosen.map((entry) => resolveSubject(entry, this));
    if (chosen.length > 1) throw new InvigilError("--url is for one subject: add --subject NAME");
    return chosen.map((entry) => resolveSubject({ ...entry, command: [], build: undefined }, this));
  }

  /** The config's entries for a suite's name, or all of them. */
  async entriesFor(name: string | undefined): Promise<readonly SuiteEntry[]> {
    const { suites = [], folder = "." } = (await this.config()) ?? {};
    return suites.filter(
      ({ suite }) => name === undefined || suite === name || resolve(folder, suite) === resolve(name),
    );
  }

  /** The failures of the reports that `failed` names. */
  private readonly failures: () => Promise<Failures | undefined> = once(async () => {
    const { failed, onRead, strict, command } = this.options;
    if (failed === undefined) return undefined;
    const entries = command ? [] : ((await this.config())?.subjects ?? []);
    const isStrict = (subject: string): boolean =>
      strict ?? entries.some((each) => each.name === subject && each.strict);
    return (await import("./failures.ts")).readFailures(failed, onRead, isStrict);
  });

  /**
   * Loads a suite that a config lists or a command names, with the selection that applies to it. Flags that pick cases
   * replace the entry's selection, and those that exclude add to it.
   */
  async suite(
    wanted: SuiteEntry | string,
    oracles?: "required" | "optional",
    rooted: SuiteEntry | undefined = typeof wanted === "string" ? undefined : wanted,
  ): Promise<SelectedSuite> {
    const { options } = this;
    const entry = typeof wanted === "string" ? undefined : wanted;
    const folder = entry && (await this.config())?.folder;
    const source = await sourceOf(entry?.suite ?? (wanted as string), folder, entry?.place());
    const failures = await this.failures();
    const root = options.root ?? (await this.rootOf(rooted)) ?? (typeof source === "string" ? undefined : folder);
    const suite = await load(source, { ...options, root }, oracles);
    const { warn, leftOut = warn } = this.listener;
    for (const warning of suite.warnings) (suite.leftOut.includes(warning) ? leftOut : warn)(warning);
    const own = picksCases(options) ? undefined : entry;
    const { filter, tag } = own ?? options;
    const selection = {
      filter,
      tag,
      case: failures ? failures(options, suite.name) : options.case,
      exclude: joined(own?.exclude, options.exclude),
      excludeTag: joined(own?.excludeTag, options.excludeTag),
      shard: options.shard,
    };
    return { suite, selection };
  }

  /** Loads a suite that is only read, not run. The config in this folder may give its root. */
  async suiteToRead(name: string, oracles: "required" | "optional" = "optional"): Promise<SelectedSuite> {
    return this.suite(name, oracles, this.options.root === undefined ? (await this.entriesFor(name))[0] : undefined);
  }

  private async rootOf(entry: SuiteEntry | undefined): Promise<string | undefined> {
    if (typeof entry?.root !== "object") return entry?.root;
    const { fetchRoot } = await import("./git-root.ts");
    return fetchRoot(entry.root, { signal: this.options.signal, notice: this.listener.notice });
  }
}

type Selecting = Pick<ProjectOptions, keyof SelectOptions | "failed">;

const joined = (first: readonly string[] = [], second: readonly string[] = []): string[] | undefined =>
  first.length + second.length > 0 ? [...first, ...second] : undefined;

export const picksCases = (options: Selecting): boolean =>
  (options.filter ?? options.case ?? options.tag ?? options.failed) !== undefined;

export const selectsCases = (options: Selecting): boolean =>
  picksCases(options) || joined(options.exclude, options.excludeTag) !== undefined;
