// A case runs in a folder of its own, where the words of the subject's command would mean something else.
import { accessSync, constants, type Stats, statSync } from "node:fs";
import { delimiter, isAbsolute, resolve } from "node:path";

function statOf(path: string, mode: number = constants.F_OK): Stats | undefined {
  try {
    accessSync(path, mode);
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** A folder counts only if it is written as a path, since `test` or `.` may well be a subcommand or an expression. */
export function absoluteWords(command: readonly string[], cwd = "."): string[] {
  return command.map((word, at) => {
    const path = resolve(cwd, word);
    const isPath = /[/\\]/.test(word);
    if (at === 0) return isPath || statOf(path, constants.X_OK)?.isFile() ? path : word;
    const stats = statOf(path);
    return !isAbsolute(word) && (stats?.isFile() || (stats && isPath && /\w/.test(word))) ? path : word;
  });
}

/** Where the subject's PATH has a program, for a case that sets a PATH of its own. */
export function onPath(program: string, { PATH = "" }: NodeJS.ProcessEnv, cwd = "."): string {
  const candidates = PATH.split(delimiter).map((folder) => resolve(cwd, folder, program));
  return candidates.find((path) => statOf(path, constants.X_OK)?.isFile()) ?? program;
}
