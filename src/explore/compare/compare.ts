import { InvigilError } from "../../json/error.ts";
import type { Case } from "../../judge/case.ts";
import type { Progress } from "../../run.ts";
import type { Findings } from "../../subject/subject.ts";
import type { SelectOptions } from "../../suite/select.ts";
import type { Suite } from "../../suite/suite.ts";
import { casesToExamine } from "../examined.ts";
import { Random } from "../vary/random.ts";
import { variationsFrom } from "../vary/variations.ts";
import { admissionFor } from "./admission.ts";
import { type Cause, type Sorting, sortByCause } from "./causes.ts";
import { minimise } from "./minimise.ts";
import { type Attendance, Panel, type Panellist } from "./panel.ts";
import { Search } from "./search.ts";

export interface CompareSettings {
  readonly select: SelectOptions;
  /** Variations to ask, besides the suite's own cases. */
  readonly cases: number;
  readonly seed: string;
  /** How many of the suite's own disagreements to shrink at most, and how many of the others. */
  readonly shrink: number;
  readonly errorNames: boolean;
  onProgress(stage: "asking" | "shrinking", progress: Progress): void;
}

export interface Comparison extends Sorting {
  readonly names: readonly string[];
  readonly own: number;
  readonly varied: number;
  readonly compared: number;
  readonly disagreements: number;
  readonly stopped: Awaited<ReturnType<Search["askVaried"]>>;
  /** By subject. */
  readonly findings: readonly Findings[];
}

/** A refusal or a fault tells a library's user that something is amiss. Differing values don't, so they come first. */
const isAnnounced = ({ minimal: [{ split }] }: Cause): boolean =>
  split.camps.filter(({ answers }) => answers[split.turn]?.type === "value").length < 2;

/** Finds inputs on which subjects disagree. It needs no oracle. */
export async function compare(
  suite: Suite,
  members: readonly Panellist[],
  settings: CompareSettings,
): Promise<Comparison> {
  const cases = casesToExamine(suite, settings.select);
  const admits = await admissionFor(suite, cases);
  const panel = await Panel.open(suite, members, settings.errorNames);
  let comparison: Omit<Comparison, "findings">;
  let findings: Findings[];
  try {
    comparison = await compareOn(panel, suite, cases, admits, settings);
  } finally {
    findings = await panel.close();
  }
  for (const [at, { gaveValue }] of panel.attendance.entries()) {
    if (gaveValue) continue;
    if (members[at]?.subject.transport === "exec") {
      throw new InvigilError(`nothing was compared with ${panel.names[at]}: it never gave a value`, {
        hint: "Under exec, a broken program looks like one that refuses. --stderr shows what it says.",
      });
    }
    findings[at]?.warnings.push("The subject never gave a value.");
  }
  return { ...comparison, findings };
}

async function compareOn(
  panel: Panel,
  suite: Suite,
  cases: readonly Case[],
  admits: (testCase: Case) => boolean,
  { cases: total, seed, shrink, onProgress }: CompareSettings,
): Promise<Omit<Comparison, "findings">> {
  const search = new Search(panel);
  const { sightings, symptoms } = search;
  await search.askOwn(cases);
  refuseAbsentee(panel, ({ replied }) => replied === 0, "replied to none of the suite's cases");

  const random = new Random(seed);
  const vary = variationsFrom(suite, cases, random);
  const admitted = (base: Case): Case | undefined => [vary(base)].find(admits);
  const stopped = await search.askVaried(total, random, admitted, () =>
    onProgress("asking", { done: search.varied, total, failing: sightings.length }),
  );
  refuseAbsentee(panel, ({ compared }) => compared === 0, "replied to no input that another subject replied to");

  let done = 0;
  const { causes, unsorted } = await sortByCause(sightings, symptoms, shrink, async (wave) => {
    const progress = { done, total: Math.min(sightings.length, 2 * shrink), failing: 0 };
    done += wave.length;
    return minimise(wave, panel, symptoms, admits, () => onProgress("shrinking", progress));
  });
  return {
    names: panel.names,
    own: cases.length,
    varied: search.varied,
    compared: search.compared,
    disagreements: sightings.length,
    stopped,
    causes: causes.toSorted(
      (a, b) => +a.isKnown - +b.isKnown || +isAnnounced(a) - +isAnnounced(b) || b.sightings.length - a.sightings.length,
    ),
    unsorted,
  };
}

/** A subject that was compared with nobody must not seem to agree with everybody. */
function refuseAbsentee({ attendance, names }: Panel, isAbsent: (each: Attendance) => boolean, what: string): void {
  const at = attendance.findIndex(isAbsent);
  if (at === -1) return;
  const { excuse } = attendance[at] as Attendance;
  const hint =
    excuse?.type === "breakdown"
      ? `Its first ${excuse.reason}: ${excuse.detail}`
      : excuse?.type === "skip"
        ? `It skips, citing ${JSON.stringify(excuse.gap)}.`
        : "Check the features that it claims.";
  throw new InvigilError(`nothing was compared with ${names[at]}: it ${what}`, { hint });
}
