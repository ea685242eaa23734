import { type Json, parsePointer, printJson, quote, valueAt } from "../json/index.ts";
import { describeOracle, kindOf, referencesIn } from "../judge/oracle.ts";
import type { Result, StoredAnswer } from "../report/report.ts";
import { clipped, counted, inAscii, visible } from "../text/visible.ts";
import type { Row } from "./row.ts";
import { textDiff } from "./text-diff.ts";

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
export function headline({ verdict, reason, gap, turn, notReached }: Result): string {
  if (verdict === "stale") return `passes, but the gap ${visible(quote(gap ?? ""))} still lists it`;
  if (reason === undefined) return verdict;
  const what = verdict === "gap" && reason === "skip" ? "skipped" : REASONS[reason];
  const where = turn === undefined ? "" : turn === 0 ? " at the opening" : ` at turn ${turn}`;
  return `${what}${where}${notReached ? `; ${counted(notReached, "turn")} not reached` : ""}`;
}

export function describeAnswer({ value, valueBase64, error, skip }: StoredAnswer): string {
  if (value !== undefined) return printJson(value);
  if (valueBase64 !== undefined) return `the bytes ${valueBase64} (Base64)`;
  if (skip !== undefined) return `a skip, citing ${quote(skip)}`;
  return `${error?.name ? `the refusal ${error.name}` : "a refusal"}${error?.message ? `: ${error.message}` : ""}`;
}

/** A result's input, what was expected and what came, narrowed to where they differ. `width` caps each text. */
export function explain(result: Result, width = 200): Row[] {
  const { input, inputBase64, expect, answer, other, pointer, note } = result;
  const rows: Row[] = [];
  const add = (label: string, text: string | undefined, tone?: Row["tone"]): void => {
    if (text !== undefined) rows.push({ label, text: visible(clipped(text, width)), tone });
  };
  add("input", input === undefined ? inputBase64 && `the bytes ${inputBase64} (Base64)` : printJson(input));
  add("now", result.now);

  const [kind, argument] = kindOf(expect);
  const wanted = kind?.expectedValue?.(argument, other?.value);
  const path = parsePointer(pointer ?? "") ?? [];
  const [expected, actual] = [valueAt(wanted, path), valueAt(answer?.value, path)];
  if (result.reason === "mismatch" && wanted !== undefined && answer?.value !== undefined && expected !== actual) {
    add("same as", referencesIn(expect)[0]);
    if (pointer !== undefined)
      rows.push({
        label: "at",
        text: inAscii(pointer) === pointer ? pointer : `${visible(pointer)}  (${inAscii(pointer)})`,
      });
    if (typeof expected === "string" && typeof actual === "string") {
      rows.push(...textDiff(expected, actual, width));
    } else {
      const part = (value: Json | undefined): string => (value === undefined ? "(absent)" : printJson(value));
      const alike = part(expected).normalize("NFKC") === part(actual).normalize("NFKC");
      add("expected", alike ? inAscii(part(expected)) : part(expected), "expected");
      add("got", alike ? inAscii(part(actual)) : part(actual), "actual");
    }
  } else {
    if (result.reason !== undefined && result.reason !== "not-run") add("expected", describeOracle(expect), "expected");
    add("got", answer && describeAnswer(answer), result.reason && "actual");
    add("other", other && describeAnswer(other));
    add("at", pointer);
  }
  add("compare", result.reason === "mismatch" && result.compare ? printJson(result.compare) : undefined);
  if (note !== undefined) rows.push({ label: "note", text: visible(note) });
  return rows;
}
