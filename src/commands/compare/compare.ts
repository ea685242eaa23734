import { InvigilError } from "../../errors.ts";
import { inputValidator } from "../../explore/input-filter.ts";
import { casesToExamine, inputOf, questionOf } from "../../explore/inputs.ts";
import { variationStream } from "../../explore/vary/stream.ts";
import type { Covering } from "../../gaps/matching.ts";
import { printJson, quote } from "../../json/index.ts";
import { type Case, hasRestart, lacksOracle, turnsOf } from "../../judge/case.ts";
import { hasVariables } from "../../judge/case-variables.ts";
import { maskedCase } from "../../judge/evidence/masked.ts";
import { generatedFilter } from "../../run/check-inputs.ts";
import type { Progress } from "../../run/run.ts";
import { type Secrets, secretsOf } from "../../secrets/secrets.ts";
import type { SelectOptions } from "../../select/select.ts";
import type { Answer } from "../../subject/answer.ts";
import { transportOf } from "../../subject/connect.ts";
import { deferInterrupt } from "../../subject/process/signals.ts";
import type { Findings } from "../../subject/subject.ts";
import type { Suite } from "../../suite/suite.ts";
import { clipped, counted } from "../../text/visible.ts";
import { type Cause, type Grouping, groupByCause } from "./causes.ts";
import { Differences, SAMPLE } from "./differences.ts";
import { wasAdded } from "./found-suite.ts";
import { Gate } from "./gate.ts";
import { type InputGap, unmatchedGaps } from "./input-gaps.ts";
import { maskedCause } from "./masked.ts";
import { minimiser } from "./minimise.ts";
import { DisagreementSearch, type Stop } from "./search.ts";
import { type ComparedSubject, type ComparedSubjects, openSubjects } from "./subjects.ts";
import { Symptoms } from "./symptoms.ts";

export interface CompareSettings {
  readonly select: SelectOptions;
  /** Variations to ask, besides the suite's own cases. */
  readonly cases: number;
  /** Ends the search sooner than `cases` does. */
  readonly seconds?: number | undefined;
  readonly seed: string;
  /** Makes the run a gate, in which no disagreement counts as known on its looks alone, and these gaps apply. */
  readonly gate?: { readonly gaps: readonly InputGap[]; readonly caseGaps?: readonly Covering[] } | undefined;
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
  /** How many variations got a value from some subject, and how many got only refusals. */
  readonly valued: number;
  readonly refused: number;
  readonly compared: number;
  readonly disagreements: number;
  readonly stopped: Stop | undefined;
  readonly givenUp: DisagreementSearch["givenUp"];
  /** The status to exit with, if a signal has cut the work short. */
  readonly interrupted: number | undefined;
  /** Why the search shows nothing if it found no new cause. */
  readonly inconclusive: { readonly why: string; readonly hint: string } | undefined;
  /** By subject. */
  readonly findings: readonly Findings[];
}

type Found = Omit<Comparison, "findings" | "interrupted">;

/** How long the findings are shrunk after an interrupt has ended the search. */
const GRACE_MS = 3000;
const SHOWN_LENGTH = 100;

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
  const mayBeAsked = generatedFilter(transports, cases);
  const isValid = (testCase: Case): boolean => fitsSuite(testCase) && mayBeAsked(testCase);
  const secrets = secretsOf(
    members.map(({ subject }) => subject),
    suite.files,
  );
  const subjects = await openSubjects({ suite, cases }, members, settings.errorNames, (name, { testCase, ms }) =>
    settings.warn?.(`${name} took ${(ms / 1000).toFixed(1)} s for ${describeInput(suite, testCase, secrets)}`),
  );
  let interrupted: number | undefined;
  const restoreSignals = deferInterrupt((status) => {
    interrupted = status;
    subjects.stop();
  });
  let comparison: Found;
  let findings: Findings[];
  try {
    comparison = await compareOn(subjects, suite, cases, isValid, settings);
  } finally {
    findings = await subjects.close().finally(restoreSignals);
  }
  for (const [at, { gaveValue }] of subjects.stats.entries()) {
    if (gaveValue || interrupted) continue;
    const { adapter } = transportOf((members[at] as ComparedSubject).subject);
    // Where they disagree, a plain comparison fails anyway, and has something to show.
    if (!adapter || settings.gate || comparison.disagreements === 0) {
      const hint = "A broken program refuses or fails everything too. --stderr shows what it says.";
      throw new InvigilError(`nothing was compared with ${subjects.names[at]}: it never gave a value`, { hint });
    }
    findings[at]?.warnings.push("The subject never gave a value.");
  }
  warnOfUnmatchedGaps(comparison, settings);
  const causes = comparison.causes.map((cause) => maskedCause(withListing(cause, settings), secrets));
  return { ...comparison, ...(interrupted && { stopped: "interrupted" }), interrupted, causes, findings };
}

function withListing(cause: Cause, { gate }: CompareSettings): Cause {
  const [{ after, testCase }] = cause.disagreements;
  if (!cause.isNew || after === 0) return cause;
  const [listed] = [cause.id, testCase.id].flatMap((id) =>
    (gate?.caseGaps ?? []).flatMap((covering) => covering(id).map((gap) => ({ gap: gap.id, id }))),
  );
  return { ...cause, listed };
}

/** A new cause may come from a mistake in a gap's pattern. Without one, an unmatched gap is only for a rare input. */
function warnOfUnmatchedGaps({ causes }: Found, { gate, warn }: CompareSettings): void {
  if (!gate || !causes.some(({ isNew }) => isNew)) return;
  const cases = causes.flatMap((cause) => [...cause.minimal, ...cause.disagreements]).map(({ testCase }) => testCase);
  const ids = unmatchedGaps(gate.gaps, cases).map(({ id }) => quote(id));
  if (ids.length === 0) return;
  warn?.(
    `no input of these causes matches the ${ids.length === 1 ? "gap" : "gaps"} ${ids.join(", ")}. ` +
      'A pattern is for the whole input, so for a member of an object, write "inputs: { NAME: PATTERN }".',
  );
}

function describeInput({ byId }: Suite, testCase: Case, secrets: Secrets): string {
  const { id } = testCase;
  const own = byId.get(id);
  const which = `${own && questionOf(own) === questionOf(testCase) ? "" : "a variation of "}the case ${quote(id)}`;
  const text = turnsOf(maskedCase(testCase, secrets))
    .map((turn) => printJson(inputOf(turn) ?? null))
    .join(", then ");
  return `${which}, an input of ${counted(text.length, "character")}: ${clipped(text, SHOWN_LENGTH)}`;
}

async function compareOn(
  subjects: ComparedSubjects,
  suite: Suite,
  cases: readonly Case[],
  isValid: (testCase: Case) => boolean,
  { cases: total, seconds, seed, shrink, gate: gated, onProgress }: CompareSettings,
): Promise<Found> {
  const symptoms = new Symptoms();
  const differences = new Differences(symptoms, subjects.agreement);
  const search = new DisagreementSearch(subjects, (testCase, split, after) => {
    if (after === 0) symptoms.learn(testCase, split);
    if (gated && after <= SAMPLE) differences.learn(testCase, split);
  });
  const { disagreements } = search;
  await search.askOwn(cases);
  requireCompared(subjects, "replied", "replied to none of the suite's cases");

  const shrunk = { done: 0, total: 0, failing: 0 };
  const onBatch = (): unknown => gated || onProgress("shrinking", shrunk);
  const shrinking = { subjects, symptoms, differences, isValid, onBatch };
  const minimise = minimiser(shrinking);
  const judged = disagreements
    .map(({ testCase }) => testCase)
    .filter((testCase) => !turnsOf(testCase).every(lacksOracle) && !wasAdded(testCase));
  const failing = gated?.caseGaps && judged.length > 0 ? await subjects.failing(judged, gated.caseGaps) : [];
  // A gate shrinks as it goes, so that `seconds` bounds that work too.
  const gate = gated && new Gate({ ...shrinking, minimise, gaps: gated.gaps, failing }, shrink);
  const variations = variationStream(suite, cases, seed, isValid);
  const stopped = await search.askVaried(variations, { cases: total, seconds }, async () => {
    if (search.varied >= SAMPLE) await gate?.catchUp(disagreements);
    onProgress("asking", { done: search.varied + search.givenUp.variations, total, failing: disagreements.length });
  });
  requireCompared(subjects, "compared", "replied to no input that another subject replied to");
  if (subjects.hasStopped && disagreements.length > 0) await subjects.resume(GRACE_MS);
  await gate?.catchUp(disagreements);

  shrunk.total = Math.min(disagreements.length, 2 * shrink);
  const { causes, unshrunk } =
    gate?.grouping() ??
    (await groupByCause(disagreements, symptoms, shrink, async (batch) => {
      const minimal = await minimise(batch);
      shrunk.done += batch.length;
      return minimal;
    }));
  return {
    names: subjects.names,
    own: cases.length,
    varied: search.varied,
    valued: search.valued,
    refused: search.refused,
    compared: search.compared,
    disagreements: disagreements.length,
    stopped,
    givenUp: search.givenUp,
    inconclusive: total === 0 ? undefined : whyInconclusive(search, stopped, subjects),
    causes: causes.toSorted(
      (a, b) =>
        +b.isNew - +a.isNew || +showsError(a) - +showsError(b) || b.disagreements.length - a.disagreements.length,
    ),
    unshrunk,
  };
}

function whyInconclusive(
  { varied, reached, givenUp }: DisagreementSearch,
  stopped: Stop | undefined,
  { names, stats }: ComparedSubjects,
): Comparison["inconclusive"] {
  if (stopped === "timeouts" || stopped === "crashes" || givenUp.variations > 0) {
    const hint = "Fix that cause, or keep its inputs out of the search with inputSchemas.";
    return { why: `the search ended early for too many ${stopped === "crashes" ? stopped : "timeouts"}`, hint };
  }
  if (varied === 0) {
    const hint = "The cases need inputs, and inputSchemas must allow others than theirs.";
    return { why: "no variation could be made of the suite's cases", hint };
  }
  const missed = [...names.keys()].filter((subject) => !reached.has(subject));
  // One that always replied only lacked another to be compared with.
  const at = missed.find((subject) => stats[subject]?.firstNonReply) ?? missed[0];
  if (at === undefined) return undefined;
  return { why: `${names[at]} was compared on no variation`, hint: hintFor(stats[at]?.firstNonReply) };
}

/** Throws if a subject has none of these, since it would otherwise seem to agree with all the others. */
function requireCompared(
  { stats, names, hasStopped }: ComparedSubjects,
  count: "replied" | "compared",
  what: string,
): void {
  const at = stats.findIndex((each) => each[count] === 0);
  if (at === -1 || hasStopped) return;
  const hint = hintFor(stats[at]?.firstNonReply);
  throw new InvigilError(`nothing was compared with ${names[at]}: it ${what}`, { hint });
}

function hintFor(first: Answer | undefined): string {
  if (first?.type === "breakdown") return `Its first ${first.reason}: ${first.detail}`;
  if (first?.type === "skip") return `It skips, citing ${JSON.stringify(first.gap)}.`;
  return "Check the features that it claims.";
}
