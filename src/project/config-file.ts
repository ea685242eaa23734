import { dirname, resolve } from "node:path";
import * as z from "zod/mini";
import { about, checked, checkFormat, closed, errorAt, optional, word } from "../documents/check.ts";
import type { ReadOptions } from "../documents/document.ts";
import { readDocument } from "../documents/read.ts";
import { messageOf, type Place } from "../errors.ts";
import { type JsonObject, membersOf } from "../json/index.ts";
import { configShape } from "../settings/schemas.ts";
import { pickSettings, type SettingsIn, type SettingsWith } from "../settings/table.ts";
import { settingMistake } from "../subject/connect.ts";
import { splitCommand } from "../text/shell.ts";

const CONFIG_FORMAT = "invigil/config@1";

const command = z.union([z.array(z.string()).check(z.minLength(1)), word]);

const gitRoot = closed({
  git: about(word, "The repository's URL, or its path."),
  commit: about(word, "The commit's full hash."),
});

const suiteEntry = closed({
  suite: about(word, "A suite file, a suite module or a preset's name."),
  root: optional(z.union([word, gitRoot]), "The location of the suite's data: a path, or a commit to fetch with git."),
  ...configShape("select"),
});

export const subjectEntry = closed({
  command: optional(command, "The program and its arguments. No shell is used."),
  build: optional(command, "A command to run once, and wait for, before the subject starts."),
  cwd: optional(word, "The folder to start it in. The default is this file's."),
  env: optional(z.record(z.string(), z.union([z.string(), z.boolean()])), "Added to the environment."),
  gaps: optional(z.union([word, z.array(word).check(z.minLength(1))]), "Its gaps file, or several that add up."),
  errors: optional(z.record(z.string(), word), "From its error names to the suite's."),
  suites: optional(z.array(word).check(z.minLength(1)), "The suites that it runs. The default is all."),
  ...configShape("subject", "connect", "judge"),
});

export const configFormat = closed({
  $schema: z.optional(z.string()),
  format: z.literal(CONFIG_FORMAT),
  suites: about(z.array(z.union([word, suiteEntry])).check(z.minLength(1)), "The suites to run."),
  subjects: about(z.record(z.string(), subjectEntry), "The implementations, by name."),
  ...configShape("judge"),
  out: optional(word, "A folder for the reports, one for each suite and subject."),
  junit: optional(word, "A JUnit XML file to write."),
  html: optional(word, "A page to write."),
});

/** A commit of a repository. `git` is a URL or an absolute path, and `commit` a full hash in lower case. */
export type GitRoot = z.infer<typeof gitRoot> & { readonly place: () => Place };

export interface SuiteEntry
  extends Omit<z.infer<typeof suiteEntry>, "root">,
    SettingsWith<{ group: "select"; inConfig: true }> {
  readonly root?: string | GitRoot | undefined;
  readonly place: () => Place;
}

type SubjectSettings = SettingsWith<{ group: "subject" | "connect" | "judge"; inConfig: true }>;

export interface SubjectEntry
  extends Omit<z.infer<typeof subjectEntry>, "command" | "build" | "cwd" | "env" | "gaps" | "refuses">,
    SubjectSettings {
  readonly name: string;
  readonly command: readonly string[];
  readonly build: readonly string[] | undefined;
  readonly cwd: string;
  readonly gaps: readonly string[];
  readonly refuses: readonly string[] | undefined;
  readonly env: Readonly<Record<string, string>>;
  readonly place: (...path: (string | number)[]) => Place;
}

/** Every path is absolute, except an entry's `suite`, which may be a preset's name. */
export interface Config {
  readonly folder: string;
  readonly suites: readonly SuiteEntry[];
  readonly subjects: readonly SubjectEntry[];
  readonly out: string | undefined;
  readonly junit: string | undefined;
  readonly html: string | undefined;
}

export async function readConfig(file: string, onRead: ReadOptions["onRead"]): Promise<Config> {
  const document = await readDocument(file, { repeats: "refuse", onRead });
  checkFormat(document, CONFIG_FORMAT);
  const config = checked(document, configFormat);
  const folder = dirname(resolve(file));
  const path = (relative: string | undefined): string | undefined =>
    relative && resolve(folder, relative.replaceAll("\\", "/"));

  const subjects = membersOf(config.subjects as unknown as JsonObject).map(([name]): SubjectEntry => {
    const entry: z.infer<typeof subjectEntry> & SubjectSettings = checked(document, subjectEntry, ["subjects", name]);
    const wordsOf = (key: "command" | "build"): string[] | undefined => {
      try {
        const written = entry[key];
        return typeof written === "string" ? splitCommand(written) : written;
      } catch (error) {
        throw errorAt(document, ["subjects", name, key], `"${key}" ${messageOf(error)}`);
      }
    };
    if (entry.command === undefined && entry.url === undefined)
      throw errorAt(document, ["subjects", name], `subject ${JSON.stringify(name)} has no "command"`);
    const words = wordsOf("command") ?? [];
    const refuses = entry.refuses === undefined ? undefined : [entry.refuses].flat();
    const mistake = settingMistake({ ...entry, command: words, refuses });
    if (mistake) throw errorAt(document, ["subjects", name, mistake[0]], mistake[1]);
    return {
      ...entry,
      ...pickSettings("judge", entry, config as SettingsIn<"judge">),
      name,
      command: words,
      refuses,
      build: wordsOf("build"),
      cwd: path(entry.cwd) ?? folder,
      env: Object.fromEntries(Object.entries(entry.env ?? {}).map(([key, value]) => [key, String(value)])),
      gaps: [entry.gaps ?? []].flat().map((each) => path(each) as string),
      place: (...steps) => document.at(["subjects", name, ...steps]),
    };
  });
  if (subjects.length === 0) throw errorAt(document, ["subjects"], '"subjects" is empty');

  const suites = config.suites.map((entry, at): SuiteEntry => {
    const place = (): Place => document.at(["suites", at]);
    if (typeof entry === "string") return { suite: entry, place };
    const { root } = entry;
    if (typeof root !== "object") return { ...entry, root: path(root), place };
    const steps = ["suites", at, "root"];
    if (/^-|\p{Cc}/u.test(root.git))
      throw errorAt(document, [...steps, "git"], `${JSON.stringify(root.git)} is not a repository's URL or path`);
    if (!/^(?:[\da-f]{40}|[\da-f]{64})$/i.test(root.commit)) {
      const hint = "A branch or a tag can move. git ls-remote URL prints their hashes.";
      throw errorAt(document, [...steps, "commit"], `${JSON.stringify(root.commit)} is not a commit's full hash`, hint);
    }
    // As for git, a colon before any slash makes a URL.
    const git = /^[^/\\]{2,}:/.test(root.git) ? root.git : (path(root.git) as string);
    return { ...entry, root: { git, commit: root.commit.toLowerCase(), place: () => document.at(steps) }, place };
  });
  return { folder, suites, subjects, out: path(config.out), junit: path(config.junit), html: path(config.html) };
}
