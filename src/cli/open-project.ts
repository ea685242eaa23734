import { basename } from "node:path";
import { shownPath } from "../documents/files.ts";
import { Project } from "../project/project.ts";
import type { TargetFlags } from "./options.ts";
import { printStderr, warn } from "./print.ts";
import { progressDisplay } from "./progress.ts";

/** The project that a command line describes, which prints its warnings and progress. `command` followed `--`. */
export function openProject(flags: TargetFlags, command?: readonly string[]): Project {
  const options = { ...flags, command, onStderr: flags.stderr ? printStderr : undefined };
  return new Project(options, { warn, buildOutput: printStderr, progress: progressDisplay, invocation: invocation() });
}

/** How this program is started again from the same shell. */
function invocation(): string[] {
  const script = process.argv[1] as string;
  if (/node_modules[\\/]/.test(script) && process.env.npm_command !== undefined) return ["npx", "invigil"];
  if (basename(script) !== "invigil") return ["node", shownPath(script)];
  return script.includes("node_modules") ? ["npx", "invigil"] : ["invigil"];
}
