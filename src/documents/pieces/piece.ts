import type { Place } from "../../errors.ts";
import type { Json, Path } from "../../json/index.ts";
import { placesIn } from "../document.ts";
import { MIB } from "../files.ts";
import { entryAt, offsetOf } from "../formats/json.ts";

/** The text of one JSON value of a large file, and where it starts. */
export type Piece = readonly [text: string, line: number, column: number];

/** No string in Node.js is much longer than twice this. */
export const LONGEST_PIECE: number = 255 * MIB;

export interface ParsedPiece {
  readonly value: Json;
  readonly piece: Piece;
}

/** Turns an offset in a piece into a place in its file. */
export function placeIn(file: string, [text, line, column]: Piece, offset: number): Place {
  if (offset === 0) return { file, line, column };
  const inside = placesIn(file, text)(offset) as Required<Place> & { line: number; column: number };
  return { file, line: line + inside.line - 1, column: inside.column + (inside.line === 1 ? column - 1 : 0) };
}

export const placeOfPart = (file: string, piece: Piece, path: Path): Place =>
  placeIn(file, piece, path.length === 0 && piece[0][0] === "{" ? 0 : offsetOf(entryAt(piece[0], 0), path));
