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
): Record<"killed" | "holes" | "undistinguished" | "invalid" | "notCovered", number> {
  const count = (status: string): number =>
    results.filter(({ score, hole }) => !hole && score.status === status).length;
  const holes = results.filter(({ hole }) => hole).length;
  return {
    killed: count("killed"),
    holes,
    undistinguished: count("survived"),
    invalid: count("invalid"),
    notCovered: count("not-covered"),
  };
}

/** The head, a row for each file, and the total of several. */
export function scoreRows(mutation: Mutation): string[][] {
  // Not every language's lines are measured, so a column of zeros would claim too much.
  const ifUncovered = <Cell>(cell: Cell): Cell[] => (tally(mutation.results).notCovered > 0 ? [cell] : []);
  const row = (name: string, results: readonly MutantResult[]): string[] => {
    const { killed, holes, undistinguished, invalid, notCovered } = tally(results);
    // Code that no case runs must not raise the score.
    const valid = killed + holes + undistinguished + notCovered;
    // Rounded down, so that 100% means every one.
    const score = valid > 0 ? `${Math.floor((100 * killed) / valid)}%` : "-";
    return [name, score, ...[killed, holes, undistinguished, ...ifUncovered(notCovered), invalid].map(grouped)];
  };
  const files = Array.from(bySource(mutation), ([{ name }, results]) => row(name, results));
  return [
    ["file", "score", "killed", "holes", "not distinguished", ...ifUncovered("not covered"), "invalid"],
    ...files,
    ...(files.length > 1 ? [row("all", mutation.results)] : []),
  ];
}

/** As `a.js:3,7 b.js:1`. */
function linesOf(results: readonly MutantResult[]): string {
  const files = groupBy(results, ({ mutant }) => mutant.source.name);
  const lines = (own: readonly MutantResult[]): string =>
    [...new Set(own.map(({ mutant }) => mutant.start.line))].join(",");
  return clipped(Array.from(files, ([name, own]) => `${name}:${lines(own)}`).join(" "), WIDTH);
}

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
  const unsure = tally(results).undistinguished;
  const uncovered = results.filter(({ score }) => score.status === "not-covered");
  const { holes } = tally(uncovered);
  const planted = results.length;
  const mutants =
    planted < possible ? `${grouped(planted)} of ${counted(possible, "mutant")}` : counted(planted, "mutant");
  const why =
    searched > 0
      ? `up to ${counted(searched, "input")} showed no difference, but another may`
      : "no input was searched for";
  return [
    `Tried ${mutants} on ${counted(cases, "case")} of ${suite}, with --seed ${seed}.`,
    ...(failing > 0 ? [`Left out ${counted(failing, "case")} that the unchanged subject fails.`] : []),
    ...(uncovered.length > 0
      ? [
          `No case runs the code of ${counted(uncovered.length, "mutant")}${holes > 0 ? `, ${grouped(holes)} of them among the holes` : ""}: ${linesOf(uncovered)}`,
        ]
      : []),
    ...(unsure > 0 ? [`${counted(unsure, "survivor")} not distinguished: ${why}.`] : []),
    ...(unsearched > 0 ? [`For ${counted(unsearched, "mutant")}, the search ended early, with an error.`] : []),
  ];
}

export function describeOutcome({ results, possible }: Mutation): string {
  const { holes, undistinguished, notCovered } = tally(results);
  if (holes > 0)
    return `The suite has ${counted(holes, "hole")}: it passes a mutant that an input tells from the original.`;
  if (undistinguished + notCovered > 0) return "No hole was found.";
  return `The suite killed every valid mutant${results.length < possible ? " that was tried" : ""}.`;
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
  if (answer?.type !== "breakdown") return "nothing";
  return answer.reason === "fault"
    ? "(fault: an unexpected error, or a result that is not JSON)"
    : `(${answer.reason})`;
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
  if (score.status === "not-covered") return `${hole ? "hole" : "not covered"}: no case runs this code`;
  if (score.status === "invalid") return `invalid: it does not ${score.stage}`;
  if (score.status === "survived") return hole ? "hole" : "not distinguished";
  if (score.hangs) return `killed: it hangs${score.by ? ` on ${score.by.id}` : ""}`;
  return score.by ? `killed by ${score.by.id}` : "killed: it breaks the run";
}
