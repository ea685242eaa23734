import type { Mutation } from "../../commands/mutate/mutate.ts";
import { grouped, visible } from "../../text/visible.ts";
import {
  changeLines,
  describeOutcome,
  describeWork,
  holeLines,
  placeOf,
  scoreRows,
  tally,
} from "../mutation/summary.ts";
import type { Paint } from "./colour.ts";

/** `most` holes are shown in full. */
export function printMutation(mutation: Mutation, paint: Paint, most: number): string {
  const holes = mutation.results.flatMap(({ hole, ...result }) => (hole ? [{ ...result, hole }] : []));
  const shown = holes.slice(0, most).flatMap(({ mutant, score, hole }) => {
    const lines = [...changeLines(mutant), ...holeLines(hole)];
    const column = Math.max(...lines.map(([label]) => label.length));
    const details = lines.map(([label, text]) => `    ${paint("dim", label.padEnd(column))}  ${visible(text)}`);
    const note = score.status === "not-covered" ? ", not covered" : "";
    return [`${paint("red", "✗")} ${visible(placeOf(mutant))}  ${mutant.operator}${note}`, ...details, ""];
  });
  const rows = scoreRows(mutation).map((row) => row.map(visible));
  const widthAt = (at: number): number => Math.max(...rows.map((row) => row[at]?.length ?? 0));
  const [head = "", ...table] = rows.map((row) =>
    row.map((cell, at) => cell[at === 0 ? "padEnd" : "padStart"](widthAt(at))).join("  "),
  );
  const { undistinguished, notCovered } = tally(mutation.results);
  const mark =
    holes.length > 0
      ? paint("red", "✗")
      : undistinguished + notCovered > 0
        ? paint("yellow", "!")
        : paint("green", "✓");
  return [
    ...shown,
    ...(holes.length > most
      ? [paint("dim", `… and ${grouped(holes.length - most)} more; see --show, --html and --out.\n`)]
      : []),
    paint("dim", head),
    ...table,
    "",
    ...describeWork(mutation).map(visible),
    `${mark} ${describeOutcome(mutation)}`,
  ].join("\n");
}
