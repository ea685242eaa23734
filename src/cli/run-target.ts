import { basename } from "node:path";
import { shownPath } from "../documents/files.ts";
import type { Gap } from "../judge/gaps.ts";
import { shellCommand } from "../render/shell.ts";
import type { View } from "../render/view.ts";
import { type Run, type RunSettings, runSuite } from "../run.ts";
import { detailIn } from "../subject/answer.ts";
import type { TargetFlags } from "./options.ts";
import { progressDisplay } from "./progress.ts";
import { build, subjectOf } from "./subjects.ts";
import type { Target } from "./targets.ts";

export async function runTarget(
  target: Target,
  gaps: readonly Gap[],
  flags: TargetFlags & Pick<RunSettings, "shuffle" | "repeat">,
): Promise<Run> {
  const { suite, entry, select } = target;
  const { subject, options } = subjectOf(entry, flags);
  const { filter, case: ids, tag, shard } = select;
  await build(entry);
  const progress = progressDisplay(entry.name === undefined ? suite.name : `${entry.name} on ${suite.name}`);
  try {
    const { shuffle, repeat } = flags;
    return await runSuite(suite, subject, gaps, {
      ...options,
      filter,
      case: ids,
      tag,
      shard,
      shuffle,
      repeat,
      onProgress: progress.update,
    });
  } finally {
    progress.clear();
  }
}

export function viewOf({ words: [before, after] }: Target, run: Run): View {
  const { report, suite, problems, warnings } = run;
  const caseOf: NonNullable<View["caseOf"]> = (id) => suite.byId.get(id);
  return {
    report,
    problems,
    warnings,
    caseOf,
    detailOf: (id) => {
      const testCase = caseOf(id);
      return testCase && detailIn(run.answersOf(testCase));
    },
    rerun: (id) =>
      shellCommand([...invocation(), "run", ...before, ...caseFlag(id), ...after], process.platform === "win32"),
  };
}

/** An argument cannot hold NUL or a lone surrogate, so such an id is matched by a glob. */
function caseFlag(id: string): string[] {
  if (id.isWellFormed() && !id.includes("\0")) return ["--case", id];
  return ["--filter", id.replace(/[\\*]/g, "\\$&").replace(/[\0\p{Cs}]+/gu, "*")];
}

/** How this program is started again from the same shell. */
function invocation(): string[] {
  const script = process.argv[1] as string;
  if (/node_modules[\\/]/.test(script) && process.env.npm_command !== undefined) return ["npx", "invigil"];
  if (basename(script) !== "invigil") return ["node", shownPath(script)];
  return script.includes("node_modules") ? ["npx", "invigil"] : ["invigil"];
}
