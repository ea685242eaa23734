import { isNumber, type Json, printJson } from "../../json/index.ts";
import { visible } from "../../text/visible.ts";
import type { Row } from "./row.ts";
import { contrastTexts } from "./sides.ts";
import { EMPTY_TEXT, positionRow, textDiff } from "./text-diff.ts";

/** Shows where two values first differ. */
export function valueDiff(expected: Json | undefined, actual: Json | undefined, width: number): Row[] {
  if (typeof expected === "string" && typeof actual === "string") return textDiff(expected, actual, width);
  const texts = [expected, actual].map((value) =>
    value === undefined ? "(absent)" : value === "" ? EMPTY_TEXT : printJson(value),
  );
  const [left = "", right = ""] = contrastTexts(texts, width).map(visible);
  const isCutNumber = isNumber(expected) && isNumber(actual) && left.startsWith("…");
  return [
    { label: "expected", text: left, tone: "expected" },
    { label: "got", text: right, tone: "actual" },
    ...(isCutNumber ? [positionRow(String(expected), String(actual))] : []),
  ];
}
