import { globFor } from "../text/glob.ts";
import { shellCommand, shellCommandWithVariables } from "../text/shell.ts";

/** A command that runs one case again, in the parts that go around the case. */
export type Rerun = {
  readonly program: readonly string[];
  /** The words after `run` and before the selection. */
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly windows: boolean;
};

export const rerunOf = (program: readonly string[], before: readonly string[], after: readonly string[]): Rerun => ({
  program,
  before,
  after,
  windows: process.platform === "win32",
});

/** A secret is given as its variable. */
export function rerunCommand({ program, before, after, windows }: Rerun, id: string): string {
  return [
    shellCommand([...program, "run"], windows),
    shellCommandWithVariables(joinDashes(before), windows),
    shellCommand(joinDashes(caseFlag(id)), windows),
    shellCommandWithVariables(after, windows),
  ]
    .filter((part) => part !== "")
    .join(" ");
}

/** A bare `--` starts the subject's command, so as an option's value it is joined to the option. */
function joinDashes(words: readonly string[]): string[] {
  return words.flatMap((word, at) => (word === "--" ? [] : words[at + 1] === "--" ? `${word}=--` : word));
}

/** An argument cannot hold NUL or a lone surrogate, so such an id is matched by a glob. */
function caseFlag(id: string): string[] {
  if (id.isWellFormed() && !id.includes("\0")) return ["--case", id];
  return ["--filter", globFor(id).replace(/[\0\p{Cs}]+/gu, "*")];
}
