import type { Gap } from "../judge/gaps.ts";
import type { View } from "../render/view.ts";
import { type Run, type RunSettings, runSuite } from "../run.ts";
import { detailIn } from "../subject/answer.ts";
import type { TargetFlags } from "./options.ts";
import { progressDisplay } from "./progress.ts";
import { rerunOf } from "./rerun.ts";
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
    rerun: rerunOf(before, after),
  };
}
