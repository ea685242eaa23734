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
import type { DataFile } from "./data-file.ts";
import type { RulePath } from "./rule-path.ts";

/** A part of a file's data. */
export interface Part {
  readonly value: Json;
  readonly path: Path;
}

/** The data from which one case is made. */
export interface DataRecord {
  readonly file: DataFile;
  readonly path: Path;
  /** What each wildcard of `each` stands for. */
  readonly bound: ReadonlyMap<string, Part>;
  readonly siblings: Map<string, () => DataFile | undefined>;
  readonly place: () => Place;
  /** Set for a case in which `{{NAME}}` is special, so that its data is not searched for names. */
  readonly escapesBraces?: boolean;
  /** Why `each` stopped matching here. It is thrown unless `where` leaves the record out. */
  readonly error?: () => InvigilError;
}

/** A member that ends in `?` is optional, unless the data has a member of that very name. */
export type Step = { readonly member: string } | { readonly wildcard: string };

export const isOptionalStep = (step: Step): boolean => "member" in step && step.member.endsWith("?");

export function parseEach(each: string, site: RulePath): Step[] {
  const hint = "Write a pointer with named wildcards, such as /{test} or /groups/{group}/tests/{test}.";
  const written = parsePointer(each);
  if (written === undefined) throw site.error(`${JSON.stringify(each)} is not a JSON Pointer`, hint);
  const steps = written.map((step): Step => {
    const wildcard = /^\{([A-Za-z_]\w*)\}$/.exec(step)?.[1];
    if (wildcard !== undefined) return { wildcard };
    if (/^\*+$|\{.*\}/.test(step)) throw site.error(`${JSON.stringify(step)} is not a named wildcard`, hint);
    return { member: step };
  });
  if (!("wildcard" in (steps.at(-1) as Step))) throw site.error('"each" must end with a wildcard', hint);
  return steps;
}

/** Returns a warning if the member is repeated, since only the last one is read. */
export function repeatWarning(file: DataFile, { value, path }: Part, name: string): string | undefined {
  const members = isObject(value) ? irregularMembers(value) : undefined;
  if (members === undefined || members.filter(([other]) => other === name).length < 2) return undefined;
  const place = printPlace(file.document().at([...path, name]));
  return `${place}  ${JSON.stringify(name)} is repeated, and only this last one is imported`;
}

/** `lines` are those of a file that is read as a stream. The first step is then a wildcard. */
export function* recordsIn(
  file: DataFile,
  lines: Iterable<Document> | undefined,
  steps: readonly Step[],
  site: RulePath,
  warn: (message: string) => void,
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
      const part = { value: document.value, path: [index++] };
      yield* recordsBelow(line, part, new Map([[first.wildcard, part]]), steps, site, warn);
    }
  } else {
    yield* recordsBelow(file, { value: file.document().value, path: [] }, new Map(), steps, site, warn);
  }
}

/** `start` has been reached by as many steps as its path has. */
function recordsBelow(
  file: DataFile,
  start: Part,
  boundAtStart: DataRecord["bound"],
  steps: readonly Step[],
  site: RulePath,
  warn: (message: string) => void,
): DataRecord[] {
  const document = file.document();
  const records: DataRecord[] = [];

  const descend = (part: Part, depth: number, bound: DataRecord["bound"]): void => {
    const { value, path } = part;
    const step = steps[depth];
    const place = (): Place => document.at(path);
    const stop = (why?: string): void => {
      const record = { file, path, bound, siblings: new Map(), place };
      const near = step && "member" in step && isObject(value) ? nearest(step.member, Object.keys(value)) : undefined;
      const hint = (): string =>
        `${near ? `Did you mean "${near}"? ` : ""}"each" at ${printPlace(site.place)} leads here. "where" or "exclude" can leave it out.`;
      records.push(why ? { ...record, error: () => new InvigilError(why, { place: place(), hint: hint() }) } : record);
    };

    watchHeap();
    if (step === undefined) {
      stop();
    } else if ("member" in step) {
      const isOptional = isOptionalStep(step) && valueAt(value, [step.member]) === undefined;
      const name = isOptional ? step.member.slice(0, -1) : step.member;
      const inner = valueAt(value, [name]);
      const repeat = repeatWarning(file, part, name);
      if (repeat) warn(repeat);
      if (inner !== undefined) descend({ value: inner, path: [...path, name] }, depth + 1, bound);
      else if (!isOptional) stop(`this ${typeOf(value)} has no ${JSON.stringify(name)}`);
      else if (isObject(value)) {
        const other = Object.keys(value).find((key) => key.toLowerCase() === name.toLowerCase());
        if (other) warn(`${printPlace(document.at([...path, other]))}  "${other}" is not "${name}", and is left out`);
      } else if (isArray(value) ? !/^\d+$/.test(name) : depth === 0) {
        // Only a map can lack a member, so this is data of another shape. Scalars among records are often comments.
        warn(`${printPlace(document.at(path))}  this ${typeOf(value)} cannot have "${name}", and is left out`);
      }
    } else if (isArray(value) || isObject(value)) {
      for (const [key, item] of isArray(value) ? value.entries() : membersOf(value)) {
        const inner = { value: item, path: [...path, key] };
        descend(inner, depth + 1, new Map(bound).set(step.wildcard, inner));
      }
    } else {
      stop(`{${step.wildcard}} needs a list or a map, and this is of type ${typeOf(value)}`);
    }
  };
  descend(start, start.path.length, boundAtStart);
  return records;
}
