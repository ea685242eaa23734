import { Command, CommanderError } from "commander";
import { causeOf } from "../files/read.ts";
import { version } from "../package.ts";
import { trackLostOutput } from "./lost-output.ts";
import { masked, print, printError } from "./print.ts";
import { handleRefusedFlags } from "./refused-flags.ts";
import { warnOfRepeatedOptions } from "./repeated-options.ts";

/** What each file in commands/ exports. `subjectCommand` is whatever followed `--`. */
export type Definer = (command: Command, subjectCommand: readonly string[] | undefined) => void;

/** In the order of the help. */
const COMMANDS: Readonly<Record<string, () => Promise<{ readonly define: Definer }>>> = {
  run: () => import("./commands/run.ts"),
  list: () => import("./commands/list.ts"),
  show: () => import("./commands/show.ts"),
  gaps: () => import("./commands/gaps.ts"),
  init: () => import("./commands/init.ts"),
  doctor: () => import("./commands/doctor.ts"),
  audit: () => import("./commands/audit.ts"),
  capture: () => import("./commands/capture.ts"),
  compare: () => import("./commands/compare.ts"),
  coverage: () => import("./commands/coverage.ts"),
  diff: () => import("./commands/diff.ts"),
  merge: () => import("./commands/merge.ts"),
  mutate: () => import("./commands/mutate.ts"),
  record: () => import("./commands/record.ts"),
  render: () => import("./commands/render.ts"),
  serve: () => import("./commands/serve.ts"),
  site: () => import("./commands/site.ts"),
  verify: () => import("./commands/verify.ts"),
};

const all = process.argv.slice(2);
const dashes = all.indexOf("--");
const args = dashes === -1 ? all : all.slice(0, dashes);

const program = new Command("invigil")
  .description("Tests implementations of a spec, in any language, against one suite of cases.")
  // Not version(), since finding the manifest would slow every start.
  .option("-V, --version", "output the version number")
  .on("option:version", () => {
    print(version());
    throw new CommanderError(0, "commander.version", "");
  })
  .addHelpText("after", "\nExit status: 0 conforms, 1 does not, 2 could not run.")
  .configureOutput({ outputError: (message, write) => write(masked(message)) })
  .exitOverride();

const lostOutput = trackLostOutput();

// An exit before the command finishes is status 2, even if a suite module exits or never settles.
let finished = false;
process.on("exit", (status) => {
  const lost = lostOutput();
  if ((finished && !lost) || status >= 128 || args[0] === "serve") return;
  printError(lost ? `the output cannot be written: ${causeOf(lost)}` : "the run ended before it was finished");
  process.exitCode = 2;
});

async function main(): Promise<void> {
  try {
    // Only the command that is called for is loaded.
    const called = Object.entries(COMMANDS).filter(([name]) => name === args[0]);
    for (const [name, load] of called.length > 0 ? called : Object.entries(COMMANDS)) {
      (await load()).define(program.command(name), dashes === -1 ? undefined : all.slice(dashes + 1));
    }
    warnOfRepeatedOptions(program);
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) printError(error);
    else if (error.exitCode !== 0) await handleRefusedFlags(program, args).catch(printError);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
  finished = true;
}

main();
