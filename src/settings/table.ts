// Every setting that is more than one command's flag. The flags, the config's keys, the library's options, their types and
// checks, and the manual's table all come from these rows.
import { DEFAULT_MAX_DEPTH, HIGHEST_MAX_DEPTH } from "../json/index.ts";
import { type Group, MIB, type Setting } from "./setting.ts";

// biome-ignore format: a row reads best on few lines
export const SETTINGS = {
  root: { group: "load", type: "text", flag: "path", inRerun: true,
    help: "the location of the suite's data (the suite file's folder)" },
  maxFile: { group: "load", type: "number", unit: "MiB", min: 0, default: 128 * MIB, flag: "MiB", inRerun: true, isLimit: true,
    help: "size of a suite's file; unless it is given, YAML and TOML may have 8 MiB" },
  maxDepth: { group: "load", type: "number", min: 1, max: HIGHEST_MAX_DEPTH, default: DEFAULT_MAX_DEPTH, flag: "n", inRerun: true, isLimit: true,
    help: "nesting of a file or an answer" },

  filter: { group: "select", type: "list", flag: "glob", inConfig: true, help: "only cases whose id matches" },
  case: { group: "select", type: "list", flag: "id", help: "only this case, besides those that a filter matches" },
  tag: { group: "select", type: "list", flag: "tag", inConfig: true, help: "only cases with this tag" },
  exclude: { group: "select", type: "list", flag: "glob", inConfig: true, help: "leave out cases whose id matches" },
  excludeTag: { group: "select", type: "list", flag: "tag", inConfig: true, help: "leave out cases with this tag" },
  shard: { group: "select", type: "text", flag: "i/n", help: "only the ith of n shards, from 1" },

  transport: { group: "subject", type: "choice", flag: "how", inConfig: true, inRerun: true,
    help: "how requests reach the subject",
    choices: {
      lines: "needs an adapter, and is the default",
      exec: "runs a filter for each case",
      command: "runs a command-line program in a fresh folder",
      jsonrpc: "calls a JSON-RPC server on its stdio",
      lsp: "is jsonrpc with Content-Length headers, for a language server",
      http: "asks an HTTP server, started with $PORT",
    } },
  url: { group: "subject", type: "text", flag: "url", inConfig: true, inRerun: true,
    help: "in place of a command: an HTTP server that is already running" },
  refusalStatus: { group: "subject", type: "number", min: 1, max: 255, default: 1, flag: "n", inConfig: true, inRerun: true,
    help: "with exec, the exit status that is a refusal" },
  refuses: { group: "subject", type: "list", orOne: true, flag: "name", inConfig: true, inRerun: true,
    help: "with exec or command, an uncaught exception that is a refusal" },
  name: { group: "subject", type: "text", flag: "name", help: "the subject's name in the report" },
  version: { group: "subject", type: "text", inConfig: true, help: "the subject's version in the report" },
  secrets: { group: "subject", type: "list", inConfig: true,
    help: "more variables whose values are secrets, besides those that are known by their names" },

  jobs: { group: "connect", type: "number", min: 1, max: 1024, flag: "n", inConfig: true,
    help: "processes at work at once (1; with a process for each case, one for each core)" },
  isolate: { group: "connect", type: "choice", flag: "how", inConfig: true, inRerun: true,
    help: "how far cases are kept apart",
    choices: { serial: "asks one case at a time in each process", process: "starts a fresh process for each case" } },
  timeout: { group: "connect", type: "number", unit: "seconds", min: 0, default: 10, flag: "seconds", inConfig: true, inRerun: true,
    help: "time that a subject may go without answering; 0 for no limit" },
  startTimeout: { group: "connect", type: "number", unit: "seconds", min: 0, default: 60, flag: "seconds", inConfig: true, inRerun: true, isLimit: true,
    help: "time that a subject may take to start; 0 for no limit" },
  maxLine: { group: "connect", type: "number", unit: "MiB", min: 1, max: 500 * MIB, default: 32 * MIB, flag: "MiB", inRerun: true, isLimit: true,
    help: "size of one answer" },
  maxStderr: { group: "connect", type: "number", unit: "KiB", min: 0, max: 500 * MIB, default: 64 * 1024, flag: "KiB", isLimit: true,
    help: "stderr kept to show with a crash" },

  strict: { group: "judge", type: "switch", inConfig: true, inRerun: true, help: "count an advisory as a failure" },

  shuffle: { group: "run", type: "text", flag: "seed", help: "ask the cases in an order made from this seed" },
  repeat: { group: "run", type: "number", min: 1, default: 1, flag: "n",
    help: "ask every case this many times; its worst verdict counts" },
} as const satisfies Record<string, Setting>;

type Table = typeof SETTINGS;
export type SettingName = keyof Table;

type ValueOf<Row> = Row extends { choices: infer Choices }
  ? keyof Choices
  : Row extends { type: "number" }
    ? number
    : Row extends { type: "list" }
      ? readonly string[]
      : Row extends { type: "switch" }
        ? boolean
        : string;

/** The settings whose rows have these members, each with the type of its value. */
export type SettingsWith<Members> = {
  readonly [Name in SettingName as Table[Name] extends Members ? Name : never]?: ValueOf<Table[Name]> | undefined;
};
export type SettingsIn<Of extends Group> = SettingsWith<{ group: Of }>;

export type Isolation = ValueOf<Table["isolate"]>;
export type TransportName = ValueOf<Table["transport"]>;

export const ROWS = Object.entries(SETTINGS) as readonly (readonly [SettingName, Setting])[];

export const namesInGroups = (...groups: readonly Group[]): SettingName[] =>
  ROWS.flatMap(([name, { group }]) => (groups.includes(group) ? name : []));

/** A group's settings, each from the first source that gives it. */
export function pickSettings<Of extends Group>(group: Of, ...sources: readonly SettingsIn<Of>[]): SettingsIn<Of> {
  const firstOf = (name: string): unknown =>
    sources.map((source) => (source as Record<string, unknown>)[name]).find((value) => value !== undefined);
  return Object.fromEntries(namesInGroups(group).map((name) => [name, firstOf(name)])) as SettingsIn<Of>;
}
