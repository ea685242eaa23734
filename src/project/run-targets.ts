import type { TargetFlags } from "../cli/options.ts";
import { warn } from "../cli/print.ts";
import { progressDisplay } from "../cli/progress.ts";
import { rerunOf } from "../cli/rerun.ts";
import { shownPath, similarFile, statOf } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";
import type { Gap } from "../judge/gaps.ts";
import type { View } from "../render/view.ts";
import { type Run, type RunSettings, runSuite } from "../run/run.ts";
import { detailIn } from "../subject/answer.ts";
import { nearest } from "../text/nearest.ts";
import { gapsFor, readGaps } from "./gaps/file.ts";
import { build, subjectOf } from "./subjects.ts";
import type { Target } from "./targets.ts";

/** The gaps that bear on a target. */
export async function gapsOf({ gapsFile, suite }: Target): Promise<Gap[]> {
  if (gapsFile === undefined) return [];
  if (!statOf(gapsFile)) {
    const hint = similarFile(gapsFile) ?? "invigil gaps update writes one.";
    throw new InvigilError("cannot be read: there is no such file", { place: { file: shownPath(gapsFile) }, hint });
  }
  const all = await readGaps(gapsFile);
  const own = gapsFor(suite.name, all);
  const near =
    own.length === 0
      ? nearest(
          suite.name,
          all.flatMap((gap) => gap.suite ?? []),
        )
      : undefined;
  if (near !== undefined) warn(`${shownPath(gapsFile)} has gaps for the suite "${near}", and none for "${suite.name}"`);
  return own;
}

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
