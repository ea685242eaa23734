import { parsePointer, printJson, quote, valueAt } from "../../json/index.ts";
import { describeOracle, referencesIn } from "../../judge/oracle.ts";
import {
  afterNormalizing,
  failsAtRestart,
  hasOnlyWrongRequests,
  type Result,
  type StoredAnswer,
} from "../../judge/result.ts";
import type { ObservedRequest } from "../../judge/script.ts";
import { describeBytes } from "../../text/bytes.ts";
import { sharedStart } from "../../text/excerpt.ts";
import { clipped, counted, inAscii, visible } from "../../text/visible.ts";
import { byteDiff } from "./byte-diff.ts";
import { httpRows } from "./failed-parts.ts";
import { firstParts, partRows } from "./part-rows.ts";
import type { Row } from "./row.ts";
import { type Alike, alike, closestSidesOf, contrast, contrastTexts, sidesOf } from "./sides.ts";
import { EMPTY_TEXT } from "./text-diff.ts";
import { valueDiff } from "./value-diff.ts";

const REASONS = {
  mismatch: "wrong answer",
  skip: "skipped, citing no gap that covers it",
  fault: "the adapter reported a fault",
  crash: "crashed",
  timeout: "timed out",
  protocol: "broke the protocol",
  "not-run": "not run",
} as const;

/** A few words on why a result is what it is. */
export function headline(result: Result): string {
  const { verdict, reason, gap, turn, notReached } = result;
  if (verdict === "stale") return `passes, but the gap ${visible(quote(gap ?? ""))} still lists it`;
  if (reason === undefined) return verdict;
  const level = verdict === "advisory" && result.level ? ` (${result.level})` : "";
  if (hasOnlyWrongRequests(result)) return `wrong requests${level}`;
  const failure = result.tolerated && verdict !== "fail" ? "tolerated answer" : REASONS[reason] + level;
  const what = verdict === "gap" && reason === "skip" ? "skipped" : failure;
  const where = turn === undefined ? "" : turn === 0 ? " at the opening" : ` at turn ${turn}`;
  const others = result.otherTurns?.map((other) => other.turn) ?? [];
  const also =
    others.length > 0 ? `; ${others.length > 1 ? "turns" : "turn"} ${clipped(others.join(", "), 60)} failed too` : "";
  const restart = result.restarts?.findLast((at) => at <= (turn ?? 0));
  const when = restart === undefined ? "" : restart === turn ? ", a restart" : `, after the restart at turn ${restart}`;
  return `${what}${where}${when}${also}${notReached ? `; ${counted(notReached, "turn")} not reached` : ""}`;
}

export function describeAnswer({ value, valueBase64, error, skip }: StoredAnswer): string {
  if (value !== undefined) return value === "" ? EMPTY_TEXT : printJson(value);
  if (valueBase64 !== undefined) return describeBytes(valueBase64);
  if (skip !== undefined) return `a skip, citing ${quote(skip)}`;
  return `${error?.name ? `the refusal ${error.name}` : "a refusal"}${error?.message ? `: ${error.message}` : ""}`;
}

/** A line for each answer, cut down to where they differ. */
export function contrastAnswers(answers: readonly StoredAnswer[], width: number): string[] {
  const forms = alike(answers);
  return forms ? contrast(forms, width) : contrastTexts(answers.map(describeAnswer), width);
}

/** A result's input, what was expected and what came, narrowed to where they differ. `width` caps each text. */
export function explain(
  stored: Result,
  width = 200,
  requests?: readonly ObservedRequest[],
  mostParts = Infinity,
): Row[] {
  const result = afterNormalizing(stored);
  const { input, inputBase64, expect, answer, other, pointer, note, reason } = result;
  const rows: Row[] = [];
  const add = (label: string, text: string | undefined, tone?: Row["tone"]): void => {
    if (text !== undefined) rows.push({ label, text: visible(clipped(text, width)), tone });
  };
  if (input !== undefined || inputBase64 !== undefined)
    add("input", describeAnswer({ value: input, valueBase64: inputBase64 }));
  add("now", result.now);
  if (stored.normalized) {
    add("raw", stored.answer && describeAnswer(stored.answer));
    add("compared", "after normalizing");
  }

  const sides = reason === "mismatch" ? sidesOf(result) : undefined;
  const difference = sides && differenceRows(sides, pointer, width);
  if (difference) {
    add("same as", referencesIn(expect)[0]);
    rows.push(...difference);
  } else if (result.failedParts) {
    // A lone pattern is told by its failed parts.
    if (expect?.anyOf || expect?.allOf || note !== undefined) add("oracle", describeOracle(expect));
    rows.push(...firstParts(result.failedParts, mostParts, (part) => partRows(part.pointer, part, width)));
  } else if (reason === "mismatch" && answer && looksExpected(answer, expect)) {
    if (note === undefined) add("got", describeAnswer(answer), "actual");
    add("at", pointer);
  } else if (!hasOnlyWrongRequests(result) && !failsAtRestart(result)) {
    const saysNothing = expect?.custom === null;
    if (reason !== undefined && reason !== "not-run" && !saysNothing)
      add("expected", describeOracle(expect), "expected");
    const closest = reason === "mismatch" ? closestChoiceRows(result, width) : undefined;
    if (closest) rows.push(...closest);
    else add("got", answer && describeAnswer(answer), reason && "actual");
    add("other", other && describeAnswer(other));
    add("at", pointer);
  }
  add("fault", result.fault, "actual");
  if (result.http) rows.push(...httpRows(result.http, requests, width, mostParts));
  add("compare", reason === "mismatch" && result.compare ? printJson(result.compare) : undefined);
  if (note !== undefined) rows.push({ label: "note", text: visible(note) });
  return rows;
}

/** Then it was the suite's own judge that rejected the answer, and only its message can say why. */
const looksExpected = (answer: StoredAnswer, expect: Result["expect"]): boolean =>
  describeOracle(expect) === (answer.value === undefined ? describeAnswer(answer) : printJson(answer.value));

/** Undefined if the two sides are the same there, as when a suite's own judge has rejected the answer. */
function differenceRows(sides: Alike, pointer: string | undefined, width: number): Row[] | undefined {
  if (sides.type === "bytes") {
    const [expected, actual] = sides.items as [Uint8Array, Uint8Array];
    const isSame = expected.length === actual.length && sharedStart(expected, actual) === actual.length;
    return isSame ? undefined : byteDiff(expected, actual);
  }
  const path = parsePointer(pointer ?? "") ?? [];
  const [expected, actual] = sides.items.map((whole) => valueAt(whole, path));
  if (expected === actual || (expected && actual && printJson(expected) === printJson(actual))) return undefined;
  const rows = valueDiff(expected, actual, width);
  if (pointer === undefined) return rows;
  const short = clipped(pointer, width);
  const text = inAscii(pointer) === pointer ? short : `${visible(short)}  (${clipped(inAscii(pointer), width)})`;
  return [{ label: "at", text }, ...rows];
}

/** Sets the answer against the choice of an `anyOf` that it follows furthest, if the whole list would not show that. */
function closestChoiceRows(result: Result, width: number): Row[] | undefined {
  const { expect, answer } = result;
  const choices = expect?.anyOf ?? [];
  const hasBytes = [answer, ...choices].some((each) => each?.valueBase64 !== undefined);
  if (!hasBytes && describeOracle(expect).length <= width) return undefined;
  const closest = closestSidesOf(result);
  const rows = closest && differenceRows(closest, undefined, width);
  return rows?.map((row) => (row.label === "expected" ? { ...row, label: "closest" } : row));
}
