import type { Command } from "commander";
import { warn } from "./print.ts";

/** Warns of an option that is given twice, since the first value is dropped. Those that add up hold a list. */
export function warnOfRepeatedOptions(command: Command): void {
  command.commands.forEach(warnOfRepeatedOptions);
  // By attribute, so that --annotations and --no-annotations count as one option.
  const uses = new Map<string, string[]>();
  for (const option of command.options) {
    const key = option.attributeName();
    command.on(`option:${option.name()}`, () => uses.set(key, [...(uses.get(key) ?? []), `--${option.name()}`]));
  }
  command.hook("preAction", () => {
    for (const [key, flags] of uses) {
      const value: unknown = command.getOptionValue(key);
      if (flags.length > 1 && value !== undefined && !Array.isArray(value))
        warn(`${[...new Set(flags)].join(" or ")} is given more than once, and only the last counts`);
    }
  });
}
