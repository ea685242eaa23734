import { InvigilError } from "../../errors.ts";
import type { Baseline } from "./baseline.ts";
import { isUnnoticed, passesIn, type Score, score } from "./score.ts";
import type { Mutant, ParsedSource } from "./source.ts";
import { type SubjectCopy, spread } from "./subject-copy.ts";

export const WHY_NOT_RUN: string =
  "The subject may load the code from elsewhere: an installed or editable package, or an earlier build. " +
  'Load it by a relative path, and if it is compiled, give the subject a "build" in the config.';

/**
 * The files that the suite is proved to run from the copy: it fails when they hold a trap. The trap compiles, since a
 * failed build would not show that what is built is what runs. Throws if there are none.
 */
export async function provedToRun(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  sources: readonly ParsedSource[],
  onEach: () => void,
): Promise<Set<ParsedSource>> {
  const proved = new Set<ParsedSource>();
  await spread(copies, sources, async (source, copy) => {
    const result = await score(baseline, copy, [source, source.trapped]);
    if (result.status === "invalid" && result.stage === "build") {
      const message = `cannot prove that the copy of ${source.name} is what runs: with a trap in it, ${result.message}`;
      throw new InvigilError(message, { hint: "Use a build that only compiles, with no linter and no tests." });
    }
    if (result.status !== "survived") proved.add(source);
    onEach();
  });
  if (proved.size > 0) return proved;
  const which = sources.length === 1 ? sources[0]?.name : `any of the ${sources.length} source files`;
  throw new InvigilError(`the copy is not what runs: no case notices when ${which} is made to fail`, {
    hint: WHY_NOT_RUN,
  });
}

export const WHY_NOT_CALLED: string =
  "If the subject keeps its answers on disk, remove that cache from its folder, and let it keep one only there or in its home.";

/** The mutants of each file that is loaded, but none of whose functions is called, as when the answers come from a cache. */
export async function neverCalled(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  scores: ReadonlyMap<Mutant, Score>,
): Promise<Mutant[]> {
  const doubted = [...new Set(Array.from(scores.keys(), ({ source }) => source))].filter(({ calls }) => {
    const own = calls.mutants.map((mutant) => scores.get(mutant));
    return own.some(isUnnoticed) && !own.some((each) => each?.status === "killed");
  });
  const idle = new Set<ParsedSource>();
  await spread(copies, doubted, async (source, copy) => {
    if ((await score(baseline, copy, [source, source.calls.trapped])).status === "survived") idle.add(source);
  });
  if (
    idle.size > 0 &&
    !Array.from(scores.values()).some(({ status }) => status === "killed") &&
    idle.size === doubted.length
  ) {
    const names = doubted.map(({ name }) => name).join(", ");
    throw new InvigilError(`no case calls a function of ${names}, so there is no score`, { hint: WHY_NOT_CALLED });
  }
  return doubted.flatMap((source) =>
    idle.has(source) ? source.calls.mutants.filter((each) => isUnnoticed(scores.get(each))) : [],
  );
}

/**
 * Throws if what one copy builds is what another runs, as when the build installs, or writes to an absolute path. Mutants
 * would then take each other's place, and the original's. `source` must be proved to run.
 */
export async function refuseSharedBuild(
  baseline: Baseline,
  original: SubjectCopy,
  copy: SubjectCopy,
  source: ParsedSource,
): Promise<void> {
  if (!copy.hasBuild) return;
  const originalPassesWith = async (text: string): Promise<boolean> => {
    copy.plant(source, text);
    await copy.build(baseline.limits.buildMs);
    return passesIn(baseline, original, [baseline.cases]);
  };
  // The last build leaves no trap behind. Twice, since a flaky subject may seem to follow the builds once.
  for (let round = 0; round < 2; round++)
    if ((await originalPassesWith(source.trapped)) || !(await originalPassesWith(source.text))) return;
  throw new InvigilError("the subject's build writes outside its folder: what one copy builds, another runs", {
    hint: "Build to a relative path in the subject's folder, and install nothing.",
  });
}
