import { type Json, parsePointer, printJson, valueAt } from "../json/index.ts";
import { describePattern } from "../judge/patterns/describe.ts";
import type { ObservedRequest } from "../judge/script.ts";
import type { FailedPart, StoredHttp, StoredReply } from "../report/report.ts";
import { clipped, counted, visible } from "../text/visible.ts";
import type { Row } from "./row.ts";

const MOST_PARTS = 5;
const MOST_REQUESTS = 12;

const shown = (rows: Row[], width: number): Row[] =>
  rows.map((row) => ({ ...row, text: visible(clipped(row.text, width)) }));

function describeActual({ actual, length, withheld }: FailedPart): string | undefined {
  if (length !== undefined) return `a length of ${length}`;
  return withheld ? undefined : actual === undefined ? "(absent)" : printJson(actual);
}

function partRows(at: string, { expected, raw }: FailedPart, got: string | undefined): Row[] {
  const rows: Row[] = at === "" ? [] : [{ label: "at", text: at }];
  if (expected !== undefined) rows.push({ label: "expected", text: describePattern(expected), tone: "expected" });
  if (got !== undefined) rows.push({ label: "got", text: got, tone: "actual" });
  if (raw !== undefined) rows.push({ label: "raw", text: printJson(raw) });
  return rows;
}

function firstParts(parts: readonly FailedPart[], rowsOf: (part: FailedPart) => Row[]): Row[] {
  const more = parts.length > MOST_PARTS ? [{ label: "", text: "… and more parts" }] : [];
  return [...parts.slice(0, MOST_PARTS).flatMap(rowsOf), ...more];
}

/** The parts of an answer that broke a pattern. */
export function failedPartRows(parts: readonly FailedPart[], width: number): Row[] {
  return shown(
    firstParts(parts, (part) => partRows(part.pointer, part, describeActual(part))),
    width,
  );
}

function describeReply({ status, headers = {}, delay, drop, cutAfter }: StoredReply): string {
  return [
    drop ? "dropped" : status,
    ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
    ...(delay ? [`after ${delay} s`] : []),
    ...(cutAfter === undefined ? [] : [`cut after ${counted(cutAfter, "byte")}`]),
  ].join(", ");
}

/** The requests that were made, and how they broke the pattern. `observed` has the times, which no report keeps. */
export function httpRows(http: StoredHttp, observed: readonly ObservedRequest[] | undefined, width: number): Row[] {
  const { requests, replies, otherwise, moreRequests = 0, failedParts = [] } = http;
  const lines = requests.slice(0, MOST_REQUESTS).map(({ method, path, origin }, at) => {
    const reply = replies[at] ?? otherwise;
    const target = `${origin ? "{{otherUrl}}" : ""}${path}`;
    return `${at + 1}. ${method} ${target} → ${reply ? describeReply(reply) : "500, past the script's end"}`;
  });
  const left = requests.length - lines.length + moreRequests;
  if (left > 0) lines.push(`… and ${left} more`);
  const made = (lines.length > 0 ? lines : ["none"]).map((text, at) => ({ label: at === 0 ? "requests" : "", text }));

  const broken = firstParts(failedParts, (part) => {
    const path = parsePointer(part.pointer) ?? [];
    const [index, ...member] = path;
    if (index === undefined && part.length !== undefined) {
      const expected = valueAt(part.expected, ["$length"]);
      return partRows("the number of requests", { ...part, expected }, String(part.length));
    }
    const where = index === undefined ? "the requests" : `request ${Number(index) + 1}`;
    const waited = member[0] === "waited" ? valueAt(observed as Json | undefined, path) : undefined;
    const got = waited === undefined ? describeActual(part) : `${waited} s`;
    return partRows(member.length > 0 ? `${where}, ${member.join("/")}` : where, part, got);
  });
  return shown([...made, ...broken], width);
}
