import type { OracleChange } from "../../commands/record/changes.ts";
import type { Recording } from "../../commands/record/record.ts";
import { printPlace } from "../../errors.ts";
import { firstDifference, type Json, printJson, printPointer } from "../../json/index.ts";
import type { Case } from "../../judge/case.ts";
import { describeOracle, normalizedOracle } from "../../judge/oracle.ts";
import { clipped, counted, grouped, visible } from "../../text/visible.ts";
import { printRows, type Row } from "../explain/row.ts";
import { alike, contrast, contrastTexts } from "../explain/sides.ts";
import { textDiff } from "../explain/text-diff.ts";
import { detailRows, turnTitle } from "../view.ts";
import type { Paint } from "./colour.ts";

const WIDTH = 160;
/** Only this many unrecorded cases are shown with details. */
const MAX_DETAILS = 10;
/** Only this many new oracles are shown, so that they do not bury the replaced ones. */
const MAX_NEW = 20;

const short = (text: string): string => visible(clipped(text, WIDTH));
const indented = (rows: readonly Row[]): string[] => printRows(rows).map((line) => `    ${line}`);

export function printRecording(file: string, recording: Recording, paint: Paint): string {
  const { written, unrecorded, kept, unchanged, duplicates, problems } = recording;
  const changes = written.flatMap((each) => each.changes);
  const added = changes.filter(({ old }) => old === undefined);
  const replaced = changes.length - added.length;
  const hidden = new Set(added.slice(MAX_NEW));
  const counts = [
    `${counted(added.length, "oracle")} recorded`,
    replaced > 0 && `${grouped(replaced)} replaced`,
    unchanged > 0 && `${counted(unchanged, "case")} unchanged`,
    kept.length > 0 && `${grouped(kept.length)} kept that the subject fails (--update replaces)`,
    duplicates > 0 && `${counted(duplicates, "input")} already in the suite`,
    unrecorded.length > 0 && paint("red", `${counted(unrecorded.length, "case")} not recorded`),
  ];
  return [
    ...written.flatMap(({ testCase, changes }) =>
      changes.flatMap((change) => (hidden.has(change) ? [] : changeLines(testCase, change, paint))),
    ),
    ...(hidden.size > 0 ? [paint("dim", `… and ${counted(hidden.size, "more new oracle")}`)] : []),
    ...kept.map(
      ({ id }) => `${paint("yellow", "!")} ${visible(id)}  the subject does not satisfy its oracle, which is kept`,
    ),
    ...unrecorded.flatMap(({ testCase: { id, place }, why, detail }, at) => [
      `${paint("red", "✗")} ${visible(id)}  not recorded: ${visible(why)}`,
      ...indented(place ? [{ label: "case", text: visible(printPlace(place())) }] : []),
      ...indented(at < MAX_DETAILS ? detailRows(detail, 8) : []),
    ]),
    ...problems.flatMap(({ message, detail }) => [
      `${paint("red", "✗")} ${visible(message)}`,
      ...indented(detailRows(detail, 8)),
    ]),
    `${visible(file)}: ${counts.filter(Boolean).join(", ")}`,
  ].join("\n");
}

function changeLines(testCase: Case, change: OracleChange, paint: Paint): string[] {
  const { turn } = change;
  const title = turn === "requests" ? `${visible(testCase.id)} (requests)` : turnTitle(testCase, turn);
  if (change.old !== undefined)
    return [`${paint("yellow", "~")} ${title}`, ...indented(replacementRows(testCase, change))];
  const written = turn === "requests" ? printJson(change.oracle.matches as Json) : describeOracle(change.oracle);
  return [`${paint("green", "+")} ${title}  ${short(written)}`];
}

/** The old and the new oracle, cut down to where they differ, since long values may start the same. */
function replacementRows({ compare }: Case, { old, oracle }: OracleChange): Row[] {
  const rows = ([was = "", now = ""]: readonly string[]): Row[] => [
    { label: "was", text: visible(was) },
    { label: "now", text: visible(now) },
  ];
  const [before, after] = [old, oracle].map((each) => each && normalizedOracle(each, compare).value);
  const difference = before !== undefined && after !== undefined && firstDifference(before, after, compare);
  if (!difference) {
    const forms = alike([old, oracle]);
    return rows(forms ? contrast(forms, WIDTH) : contrastTexts([old, oracle].map(describeOracle), WIDTH));
  }
  const { path, expected, actual } = difference;
  const at = path.length > 0 ? [{ label: "at", text: visible(printPointer(path)) }] : [];
  if (typeof expected === "string" && typeof actual === "string" && expected.length + actual.length > WIDTH) {
    return [...at, ...textDiff(expected, actual, WIDTH)];
  }
  const parts = [expected, actual].map((part) => (part === undefined ? "(absent)" : printJson(part)));
  return [...at, ...rows(contrastTexts(parts, WIDTH))];
}
