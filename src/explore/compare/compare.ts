import { InvigilError } from "../../errors.ts";
import { type Case, hasRestart } from "../../judge/case.ts";
import { hasVariables } from "../../judge/case-variables.ts";
import { allowsGenerated } from "../../run/check-inputs.ts";
import type { Progress } from "../../run/run.ts";
import type { SelectOptions } from "../../run/select.ts";
import type { Answer } from "../../subject/answer.ts";
import { transportOf } from "../../subject/connect.ts";
import type { Findings } from "../../subject/subject.ts";
import type { Suite } from "../../suite/suite.ts";
import { counted } from "../../text/visible.ts";
import { casesToExamine } from "../examined.ts";
import { Random } from "../vary/random.ts";
import { variationsFrom } from "../vary/variations.ts";
import { type Cause, type Grouping, groupByCause } from "./causes.ts";
import { inputValidator } from "./input-filter.ts";
import { minimise } from "./minimise.ts";
import { Search } from "./search.ts";
import { type ComparedSubject, type ComparedSubjects, openSubjects } from "./subjects.ts";

export interface CompareSettings {
  readonly select: SelectOptions;
  /** Variations to ask, besides the suite's own cases. */
  readonly cases: number;
  readonly seed: string;
  /** How many of the suite's own disagreements to shrink at most, and how many of the others. */
  readonly shrink: number;
  readonly errorNames: boolean;
  readonly warn?: (message: string) => void;
  onProgress(stage: "asking" | "shrinking", progress: Progress): void;
}

export interface Comparison extends Grouping {
  readonly names: readonly string[];
  readonly own: number;
  readonly varied: number;
  readonly compared: number;
  readonly disagreements: number;
  readonly stopped: Awaited<ReturnType<Search["askVaried"]>>;
  /** By subject. */
  readonly findings: readonly Findings[];
}

/** A refusal or a fault is visible to a library's user. Differing values are silent, so they are listed first. */
const showsError = ({ minimal: [{ split }] }: Cause): boolean =>
  split.groups.filter(({ answers }) => answers[split.turn]?.type === "value").length < 2;

/** Finds inputs on which subjects disagree. It needs no oracle. */
export async function compare(
  suite: Suite,
  members: readonly ComparedSubject[],
  settings: CompareSettings,
): Promise<Comparison> {
  const selected = casesToExamine(suite, settings.select);
  // Their answers differ by design, and a varied address would send a client somewhere else, or a varied path
  // make it write there. Restarts are too slow for thousands of variations.
  const cases = selected.filter((testCase) => !hasVariables(testCase) && !hasRestart(testCase));
  const which = '"http", "folder", a restart or a $save';
  if (cases.length === 0) throw new InvigilError(`every selected case has ${which}, which compare cannot vary`);
  if (cases.length < selected.length)
    settings.warn?.(`compare leaves out ${counted(selected.length - cases.length, "case")} with ${which}`);
  const fitsSuite = await inputValidator(suite, cases);
  const transports = members.map(({ subject }) => transportOf(subject));
  const isValid = (testCase: Case): boolean => fitsSuite(testCase) && allowsGenerated(transports, testCase);
  const subjects = await openSubjects({ suite, cases }, members, settings.errorNames);
  let comparison: Omit<Comparison, "findings">;
  let findings: Findings[];
  try {
    comparison = await compareOn(subjects, suite, cases, isValid, settings);
  } finally {
    findings = await subjects.close();
  }
  for (const [at, { gaveValue }] of subjects.stats.entries()) {
    if (gaveValue) continue;
    if (!transportOf((members[at] as ComparedSubject).subject).adapter) {
      const hint =
        "Without an adapter, a broken program looks like one that refuses or fails. --stderr shows what it says.";
      throw new InvigilError(`nothing was compared with ${subjects.names[at]}: it never gave a value`, { hint });
    }
    findings[at]?.warnings.push("The subject never gave a value.");
  }
  return { ...comparison, findings };
}

async function compareOn(
  subjects: ComparedSubjects,
  suite: Suite,
  cases: readonly Case[],
  isValid: (testCase: Case) => boolean,
  { cases: total, seed, shrink, onProgress }: CompareSettings,
): Promise<Omit<Comparison, "findings">> {
  const search = new Search(subjects);
  const { disagreements, symptoms } = search;
  await search.askOwn(cases);
  requireCompared(subjects, "replied", "replied to none of the suite's cases");

  const random = new Random(seed);
  const vary = variationsFrom(suite, cases, random);
  const validVariation = (base: Case): Case | undefined => [vary(base)].find(isValid);
  const stopped = await search.askVaried(total, random, validVariation, () =>
    onProgress("asking", { done: search.varied, total, failing: disagreements.length }),
  );
  requireCompared(subjects, "compared", "replied to no input that another subject replied to");

  let done = 0;
  const { causes, unshrunk } = await groupByCause(disagreements, symptoms, shrink, async (batch) => {
    const progress = { done, total: Math.min(disagreements.length, 2 * shrink), failing: 0 };
    done += batch.length;
    return minimise(batch, subjects, symptoms, isValid, () => onProgress("shrinking", progress));
  });
  return {
    names: subjects.names,
    own: cases.length,
    varied: search.varied,
    compared: search.compared,
    disagreements: disagreements.length,
    stopped,
    causes: causes.toSorted(
      (a, b) =>
        +a.isKnown - +b.isKnown || +showsError(a) - +showsError(b) || b.disagreements.length - a.disagreements.length,
    ),
    unshrunk,
  };
}

/** Throws if a subject has none of these, since it would otherwise seem to agree with all the others. */
function requireCompared({ stats, names }: ComparedSubjects, count: "replied" | "compared", what: string): void {
  const at = stats.findIndex((each) => each[count] === 0);
  if (at === -1) return;
  const hint = hintFor(stats[at]?.firstNonReply);
  throw new InvigilError(`nothing was compared with ${names[at]}: it ${what}`, { hint });
}

function hintFor(first: Answer | undefined): string {
  if (first?.type === "breakdown") return `Its first ${first.reason}: ${first.detail}`;
  if (first?.type === "skip") return `It skips, citing ${JSON.stringify(first.gap)}.`;
  return "Check the features that it claims.";
}
