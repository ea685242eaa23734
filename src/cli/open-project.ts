import type { ProjectFiles } from "../files/project-files.ts";
import { type Listener, Project } from "../project/project.ts";
import { invocation } from "./invocation.ts";
import type { TargetFlags } from "./options.ts";
import { printStderr, warn } from "./print.ts";
import { progressDisplay } from "./progress.ts";

/** The project that a command line describes, which prints its warnings and progress. `command` followed `--`. */
export function openProject(
  flags: TargetFlags,
  command?: readonly string[],
  files?: ProjectFiles,
  own?: Partial<Listener>,
): Project {
  const options = { ...flags, command, onStderr: flags.stderr ? printStderr : undefined };
  const notice = (message: string): void => printStderr(`${message}\n`);
  const listener = { warn, notice, buildOutput: printStderr, progress: progressDisplay, invocation: invocation() };
  return new Project(options, { ...listener, ...own }, files);
}
