// A reader module may tell where a record is, in its member `$line`.
import { InvigilError, type Place } from "../../errors.ts";
import {
  isObject,
  type Json,
  type JsonObject,
  membersOf,
  objectFrom,
  type Path,
  printJson,
  printPointer,
  valueAt,
} from "../../json/index.ts";
import type { DataFile } from "./data-file.ts";
import type { DataPart } from "./records.ts";

const LINE = "$line";

const isLine = (line: Json | undefined): line is number => Number.isInteger(line) && (line as number) >= 1;

/** The place of the innermost part on the path that has a line. */
export function placeIn(data: Json, path: Path, file: string): Place {
  for (let length = path.length; length >= 0; length--) {
    const line = valueAt(data, [...path.slice(0, length), LINE]);
    if (isLine(line)) return { file, line };
  }
  return { file };
}

export function checkLine({ value, path }: DataPart, { isFromReader, place }: DataFile): void {
  const line = isFromReader ? valueAt(value, [LINE]) : undefined;
  if (line === undefined || isLine(line)) return;
  const message = `the reader gives ${printPointer(path)} the "${LINE}" ${printJson(line).slice(0, 60)}`;
  throw new InvigilError(message, { place, hint: "A line is a whole number, and the first is 1." });
}

/** A record as data. With its line in it, a case would change whenever the text above it does. */
export function withoutLine<Part extends Json>(record: Part, { isFromReader }: DataFile): Part | JsonObject {
  if (!isFromReader || !isObject(record) || !isLine(record[LINE])) return record;
  return objectFrom(membersOf(record).filter(([name]) => name !== LINE));
}
