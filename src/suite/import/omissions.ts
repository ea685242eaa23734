import { printPlace } from "../../errors.ts";
import { printPointer } from "../../json/pointer.ts";
import type { DataRecord } from "./records.ts";

const CAUSES = { where: 'by "where"', oracle: "for having no oracle" } as const;

const keyOf = ({ file, path }: DataRecord): string => `${file.names.path}\0${printPointer(path)}`;

/** Tracks the records that no rule turned into a case, to warn about them. */
export class Omissions {
  readonly #taken: DataRecord[] = [];
  readonly #left: { record: DataRecord; cause: keyof typeof CAUSES }[] = [];

  take(record: DataRecord): void {
    this.#taken.push(record);
  }

  leave(record: DataRecord, cause: keyof typeof CAUSES): void {
    this.#left.push({ record, cause });
  }

  warnings(): string[] {
    if (this.#left.length === 0) return [];
    const settled = new Set(this.#taken.map(keyOf));
    return (["oracle", "where"] as const).flatMap((cause) => {
      const before = settled.size;
      const left = this.#left.filter((one) => one.cause === cause && !settled.has(keyOf(one.record)));
      for (const { record } of left) settled.add(keyOf(record));
      const count = settled.size - before;
      if (left[0] === undefined) return [];
      const [what, which] = count === 1 ? ["1 record is", ""] : [`${count} records are`, "the first "];
      return [`${what} left out ${CAUSES[cause]}, ${which}at ${printPlace(left[0].record.place())}.`];
    });
  }
}
