import { printPlace } from "../../errors.ts";
import { printPointer } from "../../json/index.ts";
import type { DataRecord } from "./records.ts";

const CAUSES = { where: 'by "where"', oracle: "for having no oracle" } as const;

const keyOf = ({ file, path }: DataRecord): string => `${file.names.path}\0${printPointer(path)}`;

/** The records that became cases, and those that a rule left out, by cause. */
export type RecordsByOutcome = Readonly<Record<"taken" | keyof typeof CAUSES, DataRecord[]>>;

/** Warns about the records that no rule turned into a case. */
export function omissionWarnings(byOutcome: RecordsByOutcome): string[] {
  if (byOutcome.oracle.length + byOutcome.where.length === 0) return [];
  const settled = new Set(byOutcome.taken.map(keyOf));
  return (["oracle", "where"] as const).flatMap((cause) => {
    const before = settled.size;
    const left = byOutcome[cause].filter((record) => !settled.has(keyOf(record)));
    for (const record of left) settled.add(keyOf(record));
    const count = settled.size - before;
    if (left[0] === undefined) return [];
    const [what, which] = count === 1 ? ["1 record is", ""] : [`${count} records are`, "the first "];
    return [`${what} left out ${CAUSES[cause]}, ${which}at ${printPlace(left[0].place())}.`];
  });
}
