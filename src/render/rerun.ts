import { globFor } from "../text/glob.ts";
import { shellCommand } from "../text/shell.ts";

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

export const rerunCommand = ({ program, before, after, windows }: Rerun, id: string): string =>
  shellCommand([...program, "run", ...before, ...caseFlag(id), ...after], windows);

/** An argument cannot hold NUL or a lone surrogate, so such an id is matched by a glob. */
function caseFlag(id: string): string[] {
  if (id.isWellFormed() && !id.includes("\0")) return ["--case", id];
  return ["--filter", globFor(id).replace(/[\0\p{Cs}]+/gu, "*")];
}
