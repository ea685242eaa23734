import { Command, CommanderError } from "commander";
import { printError } from "./print.ts";

/** What each file in commands/ exports by default. `subjectCommand` is whatever followed `--`. */
export type Definer = (program: Command, subjectCommand: readonly string[] | undefined) => void;

const FIRST = ["run", "list", "show", "gaps", "init", "doctor"];

const all = process.argv.slice(2);
const dashes = all.indexOf("--");
const args = dashes === -1 ? all : all.slice(0, dashes);

const program = new Command("invigil")
  .description("Holds implementations of a spec, in any language, to one suite of cases.")
  .version(BUILD.version)
  .addHelpText("after", "\nExit status: 0 conforms, 1 does not, 2 could not run.")
  .exitOverride();

// A reader such as `head` may leave early. That must not change the exit status.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

// Until a command has finished, nothing may look like success: not even a suite module that exits or never settles.
let finished = false;
process.on("exit", (status) => {
  if (finished || status >= 128 || args[0] === "serve") return;
  printError("the run ended before it was finished");
  process.exitCode = 2;
});

async function main(): Promise<void> {
  try {
    // Only the command that is called for is loaded.
    const names = BUILD.commands.includes(args[0] ?? "")
      ? args.slice(0, 1)
      : new Set([...FIRST, ...BUILD.commands].filter((name) => BUILD.commands.includes(name)));
    for (const name of names) {
      const { default: define } = (await import(`./commands/${name}.ts`)) as { default: Definer };
      define(program, dashes === -1 ? undefined : all.slice(dashes + 1));
    }
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) printError(error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
  finished = true;
}

main();
