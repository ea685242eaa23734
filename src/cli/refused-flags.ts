// A command with a bad flag never starts, and still must not leave its earlier outputs.

import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Command, Option } from "commander";
import { type EarlierOutput, noteInputs, removeAfterRefusal } from "../outputs/earlier-outputs.ts";
import { nearest } from "../text/nearest.ts";
import { openProject } from "./open-project.ts";
import { collect } from "./options.ts";

export interface RefusedLine<Flags> {
  /** The flags that have a text, unchecked. */
  readonly flags: Flags;
  readonly args: readonly string[];
  /** Every word that may name an input. */
  readonly inputs: readonly string[];
}

const handlers = new WeakMap<Command, (line: RefusedLine<never>) => unknown>();

/** Says how a command removes its earlier outputs when its command line is refused. */
export function onRefusedFlags<Flags>(command: Command, handler: (line: RefusedLine<Partial<Flags>>) => unknown): void {
  handlers.set(command, handler);
}

/** The same, for a command whose earlier outputs follow from its line alone. */
export function removeOnRefusedFlags<Flags>(
  command: Command,
  earlier: (flags: Partial<Flags>, args: readonly string[]) => readonly EarlierOutput[],
): void {
  onRefusedFlags<Flags>(command, ({ flags, args, inputs }) => {
    const project = openProject({});
    noteInputs(project, inputs);
    removeAfterRefusal(project, earlier(flags, args));
  });
}

export async function handleRefusedFlags(program: Command, [name, ...words]: readonly string[]): Promise<void> {
  const command = program.commands.find((each) => each.name() === name);
  if (command) await handlers.get(command)?.(readLeniently(command, words) as RefusedLine<never>);
}

function readLeniently(command: Command, words: string[]): RefusedLine<object> {
  const known = new Map(command.options.map((option) => [option.name(), option]));
  const options = Object.fromEntries(
    [...known].map(([name, { required }]) => [name, { type: required ? "string" : "boolean" } as const]),
  );
  const flags: Record<string, string | string[]> = {};
  const [args, inputs]: [string[], string[]] = [[], []];
  const note = (option: Option, value: string): void => {
    const key = option.attributeName();
    flags[key] = option.parseArg === collect ? collect(value, flags[key] as string[]) : value;
  };
  let unknown: string | undefined;
  for (const token of parseArgs({ args: words, options, strict: false, tokens: true }).tokens) {
    const option = token.kind === "option" ? known.get(token.name) : undefined;
    const value = token.kind === "option-terminator" ? undefined : token.value;
    if (token.kind === "option") unknown = option ? undefined : token.name;
    if (value === undefined) continue;
    if (option) {
      note(option, value);
      continue;
    }
    inputs.push(value);
    // A misspelt --case or --config still says that other outputs are meant.
    const meant = unknown === undefined ? undefined : known.get(nearest(unknown, known.keys()) ?? "");
    if (meant?.required && !(meant.attributeName() in flags)) note(meant, value);
    // A word after another unknown flag is its value, unless it names a file.
    else if (token.kind === "positional" && (unknown === undefined || existsSync(value))) args.push(value);
    unknown = undefined;
  }
  return { flags, args, inputs };
}
