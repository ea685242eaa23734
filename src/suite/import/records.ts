import type { Document } from "../../documents/document.ts";
import { InvigilError, type Place, printPlace } from "../../errors.ts";
import {
  irregularMembers,
  isArray,
  isObject,
  type Json,
  membersOf,
  type Path,
  parsePointer,
  typeOf,
  valueAt,
} from "../../json/index.ts";
import { watchHeap } from "../../memory/heap.ts";
import { nearest } from "../../text/nearest.ts";
import type { LeftOut } from "../left-out.ts";
import type { DataFile } from "./data-file.ts";
import type { Loading } from "./reading.ts";
import { checkLine, withoutLine } from "./record-lines.ts";
import type { RulePath } from "./rule-path.ts";

/** A part of a file's data. */
export interface DataPart {
  readonly value: Json;
  readonly path: Path;
  /** Its position in the list or the map that a wildcard walked. */
  readonly index?: number;
}

/** The data from which one case is made. */
export interface DataRecord {
  readonly file: DataFile;
  readonly path: Path;
  /** Absent if the record is a whole file, which may not be data. */
  readonly value?: Json;
  /** What each wildcard of `each` stands for. */
  readonly bound: ReadonlyMap<string, DataPart>;
  readonly siblings: Map<string, () => DataFile | undefined>;
  readonly place: () => Place;
  /** Set for a case in which `{{NAME}}` is special, so that its data is not searched for names. */
  readonly escapesBraces?: boolean | undefined;
  readonly isText?: boolean;
  /** It is a map or a list. */
  readonly hasParts?: boolean;
  /** Why it gives no case, in words that follow "is left out". With `lacks`, defaults may still make one of it. */
  readonly omission?: string;
  /** The optional member that it lacks, and those that it has. The wildcards after that step are not bound. */
  readonly lacks?: { readonly name: string; readonly among: readonly string[] };
  /** Why `each` stopped matching here. It is thrown unless `where` leaves the record out. */
  readonly error?: () => InvigilError;
}

/** A member that ends in `?` is optional, unless the data has a member of that very name. */
export type PathStep = { readonly member: string } | { readonly wildcard: string };

const isOptionalStep = (step: PathStep): boolean => "member" in step && step.member.endsWith("?");

export const wildcardsOf = (steps: readonly PathStep[]): string[] =>
  steps.flatMap((step) => ("wildcard" in step ? step.wildcard : []));

export function parseEach(each: string, site: RulePath): PathStep[] {
  const hint = "Write a pointer with named wildcards, such as /{test} or /groups/{group}/tests/{test}.";
  const written = parsePointer(each);
  if (written === undefined) throw site.error(`${JSON.stringify(each)} is not a JSON Pointer`, hint);
  const steps = written.map((step): PathStep => {
    const wildcard = /^\{([A-Za-z_]\w*)\}$/.exec(step)?.[1];
    if (wildcard !== undefined) return { wildcard };
    if (/^\*+$|\{.*\}/.test(step)) throw site.error(`${JSON.stringify(step)} is not a named wildcard`, hint);
    return { member: step };
  });
  if (!("wildcard" in (steps.at(-1) as PathStep))) throw site.error('"each" must end with a wildcard', hint);
  return steps;
}

/** Of a member that is repeated, only the last one is read. */
export function noteRepeat(file: DataFile, { value, path }: DataPart, name: string, leftOut: LeftOut): void {
  const members = isObject(value) ? irregularMembers(value) : undefined;
  const earlier = members ? members.filter(([other]) => other === name).length - 1 : 0;
  if (earlier > 0)
    leftOut.add("member", "for a later one of the same name", file.document().at([...path, name]), earlier);
}

/** `lines` are those of a file that is read as a stream. The first step is then a wildcard. */
export function* recordsIn(
  file: DataFile,
  lines: Iterable<Document> | undefined,
  steps: readonly PathStep[],
  site: RulePath,
  { warn, leftOut }: Loading,
): Generator<DataRecord> {
  const [first] = steps;
  if (first === undefined) {
    const place = (): Place => ({ ...file.place, line: 1, column: 1 });
    yield { file, path: [], bound: new Map(), siblings: new Map(), place };
  } else if (lines && "wildcard" in first) {
    let index = 0;
    for (const document of lines) {
      document.warnings?.forEach(warn);
      const { names, place, field } = file;
      const line: DataFile = { names, place, field, isStreamed: true, document: () => document };
      const part = { value: document.value, path: [index], index: index++ };
      yield* recordsBelow(line, part, new Map([[first.wildcard, part]]), steps.slice(1), site, leftOut);
    }
  } else {
    yield* recordsBelow(file, { value: file.document().value, path: [] }, new Map(), steps, site, leftOut);
  }
}

/** The records to which `steps` lead from `start`. */
export function recordsBelow(
  file: DataFile,
  start: DataPart,
  boundAtStart: DataRecord["bound"],
  steps: readonly PathStep[],
  site: RulePath,
  leftOut: LeftOut,
): DataRecord[] {
  const document = file.document();
  const records: DataRecord[] = [];

  const descend = (part: DataPart, depth: number, bound: DataRecord["bound"]): void => {
    const { value, path } = part;
    const step = steps[depth];
    const place = (): Place => document.at(path);
    const [isText, hasParts] = [typeof value === "string", isObject(value) || isArray(value)];
    const record = { file, path, value, bound, siblings: new Map(), place, isText, hasParts };
    const stop = (why: string): void => {
      const near = step && "member" in step && isObject(value) ? nearest(step.member, Object.keys(value)) : undefined;
      const hint = (): string =>
        `${near ? `Did you mean "${near}"? ` : ""}"each" at ${printPlace(site.place)} leads here. "where" or "exclude" can leave it out.`;
      records.push({ ...record, error: () => new InvigilError(why, { place: place(), hint: hint() }) });
    };

    watchHeap();
    if (path.length === 1 && document.remarks?.has(path[0] as number)) {
      records.push({ ...record, omission: "as units, notes or totals" });
    } else if (step === undefined) {
      records.push(record);
    } else if ("member" in step) {
      const isOptional = isOptionalStep(step) && valueAt(value, [step.member]) === undefined;
      const name = isOptional ? step.member.slice(0, -1) : step.member;
      const inner = valueAt(value, [name]);
      noteRepeat(file, part, name, leftOut);
      if (inner !== undefined) descend({ value: inner, path: [...path, name] }, depth + 1, bound);
      else if (!isOptional) stop(`this ${typeOf(value)} has no ${JSON.stringify(name)}`);
      // A text among records is a comment.
      else if (path.length === 0 || !record.isText) {
        const among = isObject(value) ? Object.keys(value) : [];
        // The defaults must not stand in for a list that is there under another spelling, or in another shape.
        const isAbsent = isObject(value)
          ? !among.some((key) => key.toLowerCase() === name.toLowerCase())
          : isArray(value) && /^\d+$/.test(name);
        const omission = `for having no ${JSON.stringify(name)}`;
        records.push({ ...record, omission, ...(isAbsent && { lacks: { name, among } }) });
      }
    } else if (isArray(value) || isObject(value)) {
      const items = isArray(value) ? [...value.entries()] : membersOf(withoutLine(value, file));
      const before = steps[depth - 1];
      if (items.length === 0 && bound.size > 0 && before && "member" in before)
        records.push({ ...record, omission: `for having an empty ${JSON.stringify(path.at(-1))}` });
      for (const [index, [key, item]] of items.entries()) {
        const inner = { value: item, path: [...path, key], index };
        checkLine(inner, file);
        descend(inner, depth + 1, new Map(bound).set(step.wildcard, inner));
      }
    } else {
      stop(`{${step.wildcard}} needs a list or a map, and this is of type ${typeOf(value)}`);
    }
  };
  descend(start, 0, boundAtStart);
  return records;
}
