// A command with a bad flag never starts, and still must not leave its earlier outputs.

import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Command } from "commander";
import { type EarlierOutput, noteInputs, removeAfterRefusal } from "../project/earlier-outputs.ts";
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
  let followsUnknown = false;
  for (const token of parseArgs({ args: words, options, strict: false, tokens: true }).tokens) {
    const option = token.kind === "option" ? known.get(token.name) : undefined;
    const value = token.kind === "option-terminator" ? undefined : token.value;
    if (option && value !== undefined) {
      const key = option.attributeName();
      flags[key] = option.parseArg === collect ? collect(value, flags[key] as string[]) : value;
    } else if (value !== undefined) {
      inputs.push(value);
      // A word after an unknown flag is its value, unless it names a file.
      if (token.kind === "positional" && (!followsUnknown || existsSync(value))) args.push(value);
    }
    followsUnknown = token.kind === "option" && !option && value === undefined;
  }
  return { flags, args, inputs };
}
