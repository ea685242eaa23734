import type { Cause } from "../../commands/compare/causes.ts";
import type { Comparison } from "../../commands/compare/compare.ts";
import type { Minimal } from "../../commands/compare/minimise.ts";
import type { AcceptedDifference } from "../../gaps/matching.ts";
import { firstDifference, type Path, printJson, printPointer, valueAt } from "../../json/index.ts";
import { type Case, type Turn, turnsOf } from "../../judge/case.ts";
import { normalizedOrRaw } from "../../judge/normalizers/normalize.ts";
import type { Answer } from "../../subject/answer.ts";
import { describeBytes } from "../../text/bytes.ts";
import { clipped, counted, grouped, visible, visibleLines } from "../../text/visible.ts";
import { describeAnswer } from "../explain/explain.ts";
import { alike, contrast, contrastTexts, type ValueOrBytes } from "../explain/sides.ts";
import type { Paint } from "./colour.ts";

const WIDTH = 200;
const MAX_OTHERS = 2;

const STOPS = {
  exhausted: "hardly any further variation can be made of these inputs",
  timeouts: "a subject keeps timing out (a shorter --timeout makes that cheaper)",
  crashes: "a subject keeps crashing",
  interrupted: "it was interrupted, and these are its findings so far",
} as const;
const CAVEATS = {
  "cut-short": "Shrinking stopped at a limit, so a smaller input may show this too.",
  flaky: "Asked again, the subjects did not disagree in this way: an answer depends on order or on chance.",
} as const;

type Line = readonly [label: string, text: string];

interface View {
  readonly seed: string;
  /** How many causes are shown in full. */
  readonly show: number;
  /** Leaves out the causes that are not new, which then fail nothing. */
  readonly onlyNew: boolean;
}

export function printComparison(comparison: Comparison, paint: Paint, { seed, show, onlyNew }: View): string {
  const { names, causes, unshrunk, own, varied, valued, refused, compared, disagreements, stopped, findings } =
    comparison;
  const { givenUp } = comparison;
  const fresh = causes.filter(({ isNew }) => isNew);
  const listed = onlyNew ? fresh : causes;
  const known = causes.filter(({ shownBy }) => shownBy !== undefined).length;
  const covered = causes.length - fresh.length - known;
  const problems = findings.flatMap((each, at) => each.problems.map(({ message }) => `${names[at]}: ${message}`));
  const left = own + varied - compared;
  const isGreen = listed.length + unshrunk + problems.length === 0 && !(onlyNew && comparison.inconclusive);
  const mark = !isGreen ? paint("red", "✗") : stopped === "interrupted" ? paint("yellow", "!") : paint("green", "✓");
  const verdict =
    disagreements === 0
      ? `${mark} They agree on all ${grouped(compared)} that were compared.`
      : `${mark} They disagree on ${grouped(disagreements)}, for ${counted(causes.length, "cause")}: ` +
        `${grouped(fresh.length)} new, ${covered > 0 ? `${grouped(covered)} that gaps cover, ` : ""}` +
        `and ${grouped(known)} that the suite's own cases show.`;
  const lines = [
    ...listed.slice(0, show).flatMap((cause) => [...causeLines(cause, names, paint), ""]),
    listed.length > show && paint("dim", `… and ${grouped(listed.length - show)} more; see --show and --out.\n`),
    ...problems.map((problem) => `${paint("red", "✗")} ${visible(problem)}`),
    `Asked ${visible(names.join(", "))}: ${counted(own, "case")} of the suite and ${counted(varied, "variation")}, with --seed ${visible(seed)}.`,
    varied > 0 && `Of the variations, ${grouped(valued)} gave a value and ${grouped(refused)} were refused.`,
    stopped === "time" && `The time ran out. --cases ${varied + givenUp.variations} asks the same inputs again.`,
    givenUp.variations > 0 && `The search of ${visible([...givenUp.kinds].join(", "))} ended early: ${STOPS.timeouts}.`,
    stopped !== undefined && stopped !== "time" && `The search ended early: ${STOPS[stopped]}.`,
    left > 0 && `${counted(left, "input")} could not be compared: fewer than two subjects replied.`,
    verdict,
    onlyNew && known > 0 && "The suite's own cases may still fail, so keep invigil run beside compare.",
    unshrunk > 0 && `${grouped(unshrunk)} of those inputs fit none of these causes, and were not shrunk; see --shrink.`,
  ];
  return lines.filter((line) => line !== false).join("\n");
}

function causeLines(cause: Cause, names: readonly string[], paint: Paint): string[] {
  const [minimal, ...others] = cause.minimal;
  const { testCase, caveat } = minimal;
  const difference = cause.source?.difference;
  const split = { ...minimal.split, turn: difference?.turn ?? minimal.split.turn };
  const [first] = cause.disagreements;
  const origin =
    cause.shownBy !== undefined
      ? `shown by ${visible(cause.shownBy)}`
      : cause.gap !== undefined
        ? `covered by the gap ${visible(cause.gap)}`
        : `${paint("yellow", "new")}, ${first.after > 0 ? `first at variation ${grouped(first.after)}` : `and no gap covers the case ${visible(first.testCase.id)}`}`;
  const lines: Line[] = [
    ...turnsOf(testCase).map(
      (turn, at): Line => [!testCase.turns ? "input" : at ? `turn ${at}` : "opening", clipped(inputText(turn), WIDTH)],
    ),
    ...(testCase.turns ? [["they differ", split.turn ? `at turn ${split.turn}` : "at the opening"] as const] : []),
    ...answerLines({ testCase, split }, names, difference?.path),
    ...differenceLines(cause),
    ...listingLines(cause),
    ...others.slice(0, MAX_OTHERS).map((other): Line => ["also", clipped(inputsText(other.testCase), WIDTH)]),
    ...sourceLines(cause),
    ...(caveat ? [["note", CAVEATS[caveat]] as const] : []),
  ];
  const column = Math.max(...lines.map(([label]) => visible(label).length));
  return [
    `${paint("red", "✗")} ${visible(cause.id)}  ${origin}; ${counted(cause.disagreements.length, "input")}`,
    ...lines.map(([label, text]) => `    ${paint("dim", visible(label).padEnd(column))}  ${visible(text)}`),
  ];
}

/** Says which of an input's differences is the new one, and how to accept it. */
function differenceLines({ source }: Cause): Line[] {
  const place: Line[] = source?.difference.at ? [["new at", clipped(source.difference.at, WIDTH)]] : [];
  if (source?.other === undefined) return place;
  const words = ({ at, gives, others }: AcceptedDifference): string =>
    `{ ${at ? `at: ${printJson(at)}, ` : ""}gives: ${printJson(gives)}, others: ${printJson(others)} }`;
  return [
    ...place,
    [
      "gap",
      `${source.other.gap} matches this input, but not this difference. To accept every difference found, give it:`,
    ],
    ["", `differences: [${source.other.seen.map(words).join(", ")}]`],
  ];
}

function listingLines({ listed, source }: Cause): Line[] {
  if (listed === undefined || source?.other) return [];
  const text = `${listed.gap} lists ${listed.id}, but this input is no case of the suite, so only a gap with "inputs" accepts it`;
  return [["gap", text]];
}

function sourceLines({ source, minimal: [{ testCase }] }: Cause): Line[] {
  if (source === undefined || inputsText(source.testCase) === inputsText(testCase)) return [];
  const unmatched = source.gap === undefined ? "" : `, which the gap ${source.gap} does not match`;
  return [["shrunk from", clipped(inputsText(source.testCase), WIDTH) + unmatched]];
}

const inputText = ({ input, inputBase64 }: Turn): string =>
  input !== undefined ? printJson(input) : inputBase64 === undefined ? "(none)" : describeBytes(inputBase64);
const inputsText = (testCase: Case): string => turnsOf(testCase).map(inputText).join(", then ");

/** Long answers are cut down to where they differ, and those that look alike are escaped to ASCII. */
function answerLines({ testCase, split: { groups, turn } }: Minimal, names: readonly string[], wanted?: Path): Line[] {
  const raw = groups.map((group) => group.answers[turn]);
  const isLong = raw.some((answer) => answer?.type === "value" && printJson(answer.value).length > WIDTH);
  // Otherwise the cut could fall on a difference that does not count.
  const isNormalized = isLong && Boolean(testCase.compare?.normalize?.length);
  const answers = raw.map((answer) =>
    isNormalized && answer?.type === "value"
      ? { ...answer, value: normalizedOrRaw(answer.value, testCase.compare) }
      : answer,
  );
  const [first, ...others] = answers.flatMap((answer) => (answer?.type === "value" ? [answer.value] : []));
  const differences = isLong ? others.map((other) => firstDifference(first ?? null, other, testCase.compare)) : [];
  const path = (isLong && wanted) || (differences.find((difference) => difference)?.path ?? []);
  const texts = answers.map((answer) => {
    if (answer?.type !== "value") return describeOther(answer);
    const part = valueAt(answer.value, path);
    return part === undefined ? "(absent)" : printJson(part);
  });
  const forms = alike(answers.map(contentOf));
  const shown = forms?.type === "bytes" ? contrast(forms, WIDTH) : contrastTexts(texts, WIDTH);
  return [
    ...(isNormalized ? [["compared", "after normalizing"] as const] : []),
    ...(path.length > 0 ? [["at", clipped(printPointer(path), WIDTH)] as const] : []),
    ...groups.map(({ subjects }, at): Line => [subjects.map((each) => names[each]).join(", "), shown[at] as string]),
  ];
}

const contentOf = (answer: Answer | undefined): ValueOrBytes | undefined =>
  answer?.type === "bytes" ? { valueBase64: answer.base64 } : answer?.type === "value" ? answer : undefined;

function describeOther(answer: Answer | undefined): string {
  if (answer?.type === "breakdown") return `${answer.reason}: ${visibleLines(answer.detail)[0]}`;
  if (answer?.type === "bytes") return describeAnswer({ valueBase64: answer.base64 });
  return answer?.type === "refusal" ? describeAnswer({ error: answer }) : "nothing";
}
