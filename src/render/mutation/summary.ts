// What every view of `mutate` says, in plain text.
import type { MutantResult, Mutation } from "../../commands/mutate/mutate.ts";
import type { Hole } from "../../commands/mutate/search.ts";
import type { Mutant, ParsedSource } from "../../commands/mutate/source.ts";
import { groupBy } from "../../group-by.ts";
import { printJson } from "../../json/index.ts";
import { turnsOf } from "../../judge/case.ts";
import type { Answer } from "../../subject/answer.ts";
import { describeBytes } from "../../text/bytes.ts";
import { clipped, counted, grouped } from "../../text/visible.ts";
import { describeAnswer } from "../explain/explain.ts";
import { contrastTexts } from "../explain/sides.ts";

const WIDTH = 200;

export type LabelledLine = readonly [label: string, text: string];

export const bySource = ({ results }: Mutation): Map<ParsedSource, MutantResult[]> =>
  groupBy(results, ({ mutant }) => mutant.source);

export function tally(
  results: readonly MutantResult[],
): Record<"killed" | "holes" | "undistinguished" | "invalid" | "notRun", number> {
  const count = (status: string): number => results.filter(({ score }) => score.status === status).length;
  const holes = results.filter(({ hole }) => hole).length;
  return {
    killed: count("killed"),
    holes,
    undistinguished: count("survived") - holes,
    invalid: count("invalid"),
    notRun: count("not-run"),
  };
}

/** The head, a row for each file, and the total of several. */
export function scoreRows(mutation: Mutation): string[][] {
  const row = (name: string, results: readonly MutantResult[]): string[] => {
    const { killed, holes, undistinguished, invalid, notRun } = tally(results);
    // A file that no case runs must not raise the total.
    const valid = killed + holes + undistinguished + notRun;
    // Rounded down, so that 100% means every one.
    const score = notRun === results.length ? "not run" : valid > 0 ? `${Math.floor((100 * killed) / valid)}%` : "-";
    return [name, score, ...[killed, holes, undistinguished, invalid].map(grouped)];
  };
  const files = Array.from(bySource(mutation), ([{ name }, results]) => row(name, results));
  return [
    ["file", "score", "killed", "holes", "not distinguished", "invalid"],
    ...files,
    ...(files.length > 1 ? [row("all", mutation.results)] : []),
  ];
}

const triedIn = (results: readonly MutantResult[]): number =>
  results.filter(({ score }) => score.status !== "not-run").length;

export function describeWork({
  results,
  possible,
  cases,
  failing,
  searched,
  unsearched,
  suite,
  seed,
}: Mutation): string[] {
  const { undistinguished, notRun } = tally(results);
  const unsure = undistinguished - unsearched;
  const planted = triedIn(results);
  const mutants =
    planted < possible ? `${grouped(planted)} of ${counted(possible, "mutant")}` : counted(planted, "mutant");
  const why =
    searched > 0
      ? `up to ${counted(searched, "input")} showed no difference, but another may`
      : "no input was searched for";
  return [
    `Tried ${mutants} on ${counted(cases, "case")} of ${suite}, with --seed ${seed}.`,
    ...(failing > 0 ? [`Left out ${counted(failing, "case")} that the unchanged subject fails.`] : []),
    ...(notRun > 0
      ? [`Counted as not killed: ${counted(notRun, "mutant")} in code that no case was seen to run.`]
      : []),
    ...(unsure > 0 ? [`${counted(unsure, "survivor")} not distinguished: ${why}.`] : []),
    ...(unsearched > 0
      ? [`${counted(unsearched, "survivor")} not distinguished: the search ended early, with an error.`]
      : []),
  ];
}

export function describeOutcome({ results, possible }: Mutation): string {
  const { holes, undistinguished, notRun } = tally(results);
  if (holes > 0)
    return `The suite has ${counted(holes, "hole")}: it passes a mutant that an input tells from the original.`;
  if (undistinguished + notRun > 0) return "No hole was found.";
  return `The suite killed every valid mutant${triedIn(results) < possible ? " that was tried" : ""}.`;
}

export const placeOf = ({ source, start }: Mutant): string => `${source.name}:${start.line}:${start.column}`;

/** The mutant's lines as one, before and after the change. */
export function changeLines({ source: { text }, from, to, replacement, start }: Mutant): LabelledLine[] {
  const [before, [after = ""]] = [text.slice(from - start.column + 1, from), text.slice(to).split(/[\r\n]/, 1)];
  const both = [text.slice(from, to), replacement].map((code) =>
    `${before}${code}${after}`.replace(/\s*[\r\n]\s*/g, " ").trim(),
  );
  const [was = "", now = ""] = contrastTexts(both, WIDTH);
  return [
    ["source", was],
    ["changed to", now],
  ];
}

function describe(answer: Answer | undefined): string {
  if (answer?.type === "value") return printJson(answer.value);
  if (answer?.type === "bytes") return describeBytes(answer.base64);
  // A detail or a mutant's message may hold the copy's path.
  if (answer?.type === "refusal") return describeAnswer({ error: { name: answer.name } });
  return answer?.type === "breakdown" ? `(${answer.reason})` : "nothing";
}

export function holeLines({ testCase, original, mutant, turn }: Hole, inputWidth: number = WIDTH): LabelledLine[] {
  const [was = "", now = ""] = contrastTexts([original[turn], mutant[turn]].map(describe), WIDTH);
  const inputs = turnsOf(testCase).map(({ input, inputBase64 }, at): LabelledLine => {
    const text =
      inputBase64 === undefined ? (input === undefined ? "(none)" : printJson(input)) : describeBytes(inputBase64);
    return [testCase.turns ? `turn ${at}` : "input", clipped(text, inputWidth)];
  });
  const where = testCase.turns ? `, turn ${turn}` : "";
  return [["kind", testCase.kind], ...inputs, [`original${where}`, was], [`mutant${where}`, now]];
}

export function describeResult({ score, hole }: MutantResult): string {
  if (score.status === "not-run") return "no case was seen to run this code";
  if (score.status === "invalid") return `invalid: it does not ${score.stage}`;
  if (score.status === "survived") return hole ? "hole" : "not distinguished";
  if (score.hangs) return `killed: it hangs${score.by ? ` on ${score.by.id}` : ""}`;
  return score.by ? `killed by ${score.by.id}` : "killed: it breaks the run";
}
