import { type Json, parsePointer, valueAt } from "../../json/index.ts";
import type { StoredHttp } from "../../judge/evidence/stored-http.ts";
import { type ObservedRequest, REPLIES } from "../../judge/script.ts";
import { clipped, visible } from "../../text/visible.ts";
import { aroundFault, exchangeSteps, isUnwanted, NOT_MADE, unlistedIn } from "./exchange.ts";
import { firstParts, partRows } from "./part-rows.ts";
import type { Row } from "./row.ts";

const MOST_REQUESTS = 12;
const LATE_REQUESTS =
  "If the extra request came after the subject's last answer, and your spec allows that, set quiet: 0.";

const shown = (rows: Row[], width: number): Row[] =>
  rows.map((row) => ({ ...row, text: visible(clipped(row.text, width)) }));

/** A line for each request beside its reply, with a mark on those that broke the pattern. */
function stepRows(http: StoredHttp, observed: readonly ObservedRequest[] | undefined): Row[] {
  const all = exchangeSteps(http);
  const steps = aroundFault(all, MOST_REQUESTS);
  const left = steps.map(({ number, request = NOT_MADE }) => {
    const { waited, turn, hungUp } = (request !== NOT_MADE && observed?.[number - 1]) || {};
    const notes = [turn && ` in turn ${turn}`, waited !== undefined && ` after ${waited} s`, hungUp && ", hung up"];
    return `${number}. ${clipped(request, 60)}${notes.filter(Boolean).join("")}`;
  });
  const column = Math.max(0, ...left.map(({ length }) => length));
  const before = (steps[0]?.number ?? 1) - 1;
  const after = all.length - before - steps.length + (http.moreRequests ?? 0);
  const lines: Omit<Row, "label">[] = [
    ...(before > 0 ? [{ text: `  … ${before} before` }] : []),
    ...steps.map(({ fault, reply }, at) => ({
      text: `${fault ? "✗" : " "} ${left[at]?.padEnd(column)}  → ${reply}`,
      tone: fault && ("actual" as const),
    })),
    ...(after > 0 ? [{ text: `  … and ${after} more` }] : []),
    ...[unlistedIn(http) ?? []].flat().map((note) => ({ text: `  ${note}` })),
  ];
  return (lines.length > 0 ? lines : [{ text: "none" }]).map((line, at) => ({
    ...line,
    label: at === 0 ? "requests" : "",
    isStep: true,
  }));
}

/** The requests that were made, and how they broke the pattern. `observed` has the times, which no report keeps. */
export function httpRows(
  http: StoredHttp,
  observed: readonly ObservedRequest[] | undefined,
  width: number,
  mostParts = Infinity,
): Row[] {
  const broken = firstParts(http.failedParts ?? [], mostParts, (part) => {
    const path = parsePointer(part.pointer) ?? [];
    const [index, ...member] = path;
    if ((index === undefined || index === REPLIES) && part.length !== undefined) {
      const expected = valueAt(part.expected, ["$length"]);
      const what = index === undefined ? "the number of requests" : `the uses of reply ${Number(member[0]) + 1}`;
      return partRows(what, { ...part, expected }, width, String(part.length));
    }
    // The note, or the mark on the request, says all that there is to say.
    if (index === "tls" || index === "otherTls" || isUnwanted(part)) return [];
    const where = index === undefined ? "the requests" : `request ${Number(index) + 1}`;
    const waited = member[0] === "waited" ? valueAt(observed as Json | undefined, path) : undefined;
    const got = waited === undefined ? undefined : `${waited} s`;
    return partRows(member.length > 0 ? `${where}, ${member.join("/")}` : where, part, width, got);
  });
  const hasExtra = exchangeSteps(http).some(({ fault, parts }) => fault === "extra" && parts.length === 0);
  const hint = hasExtra && observed ? [{ label: "hint", text: LATE_REQUESTS }] : [];
  return [...shown(stepRows(http, observed), width), ...broken, ...shown(hint, width)];
}
