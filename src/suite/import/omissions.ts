import { type Place, printPlace } from "../../errors.ts";
import { type Path, printPointer } from "../../json/index.ts";
import type { DataRecord } from "./records.ts";

const CAUSES = { where: 'by "where"', oracle: "for having no oracle" } as const;

type Cause = keyof typeof CAUSES;

/** The paths of records that follow each other in a file. A lone index stands for itself, as it takes less memory. */
interface Stretch {
  readonly file: string;
  readonly paths: (Path | number)[];
  readonly places: (Place | (() => Place))[];
}

/** Tracks the records that became cases, and those that a rule left out. */
export class Omissions {
  private readonly stretches: Record<"taken" | Cause, Stretch[]> = { taken: [], oracle: [], where: [] };

  note({ file, path, place }: DataRecord, outcome: "taken" | Cause): void {
    const stretches = this.stretches[outcome];
    if (stretches.at(-1)?.file !== file.names.path) stretches.push({ file: file.names.path, paths: [], places: [] });
    const { paths, places } = stretches.at(-1) as Stretch;
    paths.push(path.length === 1 && typeof path[0] === "number" ? path[0] : path);
    // Finding a line takes time, but the function would keep a streamed file's text in memory.
    if (outcome !== "taken") places.push(file.isStreamed ? place() : place);
  }

  /** Warns about the records that no rule turned into a case. */
  warnings(): string[] {
    const { taken, oracle, where } = this.stretches;
    if (oracle.length + where.length === 0) return [];
    const settled = new Map<string, Set<string | number>>();
    /** Gives the places of the records that were not settled yet. */
    const settle = ({ file, paths, places }: Stretch): Stretch["places"] => {
      const keys = settled.get(file) ?? new Set();
      settled.set(file, keys);
      return paths.flatMap((path, at) => {
        const key = typeof path === "number" ? path : printPointer(path);
        return keys.size < keys.add(key).size ? (places[at] ?? []) : [];
      });
    };
    taken.forEach(settle);
    return (["oracle", "where"] as const).flatMap((cause) => {
      const left = this.stretches[cause].flatMap(settle);
      const [first] = left;
      if (first === undefined) return [];
      const [what, which] = left.length === 1 ? ["1 record is", ""] : [`${left.length} records are`, "the first "];
      const place = typeof first === "function" ? first() : first;
      return [`${what} left out ${CAUSES[cause]}, ${which}at ${printPlace(place)}.`];
    });
  }
}
