import type { Place } from "../../errors.ts";
import { type Path, printPointer } from "../../json/index.ts";
import type { LeftOut } from "../left-out.ts";
import type { DataFile } from "./data-file.ts";
import type { DataRecord } from "./records.ts";

/** The paths of records that follow each other in a file. A lone index stands for itself, as it takes less memory. */
interface Stretch {
  readonly file: string;
  readonly paths: (Path | number)[];
  readonly places: (Place | (() => Place))[];
}

export const BY_WHERE = 'by "where"';
const TAKEN = "taken";
/** Texts that "where" left out. In a file whose cases come only from maps and lists, they are comments. */
const TEXTS = "texts";

const shortened = (path: Path): Path | number => (path.length === 1 && typeof path[0] === "number" ? path[0] : path);
const keyOf = (path: Path | number): string | number => (typeof path === "number" ? path : printPointer(path));

/** Tracks the records that became cases, and those that a rule left out. */
export class Omissions {
  private readonly stretches = new Map<string, Stretch[]>();
  /** For each file that gave a case, whether one came from something other than a map or a list. */
  private readonly takesScalars = new Map<string, boolean>();
  private readonly emptyFiles: Pick<DataFile, "names" | "place">[] = [];

  empty({ names, place }: DataFile): void {
    this.emptyFiles.push({ names, place });
  }

  taken(record: DataRecord): void {
    const { path } = record.file.names;
    if (!this.takesScalars.get(path)) this.takesScalars.set(path, !record.hasParts);
    this.add(record, TAKEN);
  }

  /** `cause` follows "is left out". */
  leftOut(record: DataRecord, cause: string): void {
    const { places } = this.add(record, cause === BY_WHERE && record.isText ? TEXTS : cause);
    // Finding a line takes time, but the function would keep a streamed file's text in memory.
    places.push(record.file.isStreamed ? record.place() : record.place);
  }

  /** Adds the records of which no rule made a case, nor of any part of them. */
  addTo(leftOut: LeftOut): void {
    for (const { names, place } of this.emptyFiles)
      if (!this.takesScalars.has(names.path)) leftOut.add("file", "for holding no record", place);
    const { [TAKEN]: taken = [], [TEXTS]: texts = [], ...others } = Object.fromEntries(this.stretches);
    const byWhere = [...(others[BY_WHERE] ?? []), ...texts.filter(({ file }) => this.takesScalars.get(file) !== false)];
    const causes = Object.entries({ ...others, [BY_WHERE]: byWhere });
    if (causes.every(([, stretches]) => stretches.length === 0)) return;
    const settled = new Map<string, Set<string | number>>();
    /** Returns whether it was not settled yet. */
    const settle = (file: string, path: Path | number): boolean => {
      const keys = settled.get(file) ?? new Set();
      settled.set(file, keys);
      return keys.size < keys.add(keyOf(path)).size;
    };
    for (const { file, paths } of taken) {
      settle(file, []);
      for (const path of paths) {
        if (typeof path === "number") settle(file, path);
        else for (let depth = path.length; depth > 0 && settle(file, shortened(path.slice(0, depth))); ) depth--;
      }
    }
    for (const [cause, stretches] of causes) {
      const left = stretches.flatMap(({ file, paths, places }) =>
        places.filter((_, at) => settle(file, paths[at] as Path | number)),
      );
      const [first] = left;
      if (first) leftOut.add("record", cause, typeof first === "function" ? first() : first, left.length);
    }
  }

  private add({ file, path }: DataRecord, outcome: string): Stretch {
    const stretches = this.stretches.get(outcome) ?? [];
    if (stretches.length === 0) this.stretches.set(outcome, stretches);
    if (stretches.at(-1)?.file !== file.names.path) stretches.push({ file: file.names.path, paths: [], places: [] });
    const stretch = stretches.at(-1) as Stretch;
    stretch.paths.push(shortened(path));
    return stretch;
  }
}
