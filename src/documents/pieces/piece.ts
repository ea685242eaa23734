import type { Place } from "../../errors.ts";
import type { Json, Path } from "../../json/index.ts";
import { MIB } from "../../settings/setting.ts";
import { type Entry, placesIn } from "../document.ts";
import { entryAt, offsetOf } from "../formats/json.ts";

/** The text of one JSON value of a large file, and where it starts. */
export type Piece = readonly [text: string, line: number, column: number];

/** No string in Node.js is much longer than twice this. */
export const LONGEST_PIECE: number = 255 * MIB;

export interface ParsedPiece {
  readonly value: Json;
  readonly piece: Piece;
}

/** Turns offsets in a piece into places in its file. */
export function placesInPiece(file: string, [text, line, column]: Piece): (offset: number) => Place {
  const placeOf = placesIn(file, text);
  return (offset) => {
    if (offset === 0) return { file, line, column };
    const inside = placeOf(offset) as Place & { line: number; column: number };
    return { file, line: line + inside.line - 1, column: inside.column + (inside.line === 1 ? column - 1 : 0) };
  };
}

/** Finds the parts of a piece. Its text is read at most once more, however many are asked for. */
export function placesOfParts(file: string, piece: Piece): (path: Path) => Place {
  const placeOf = placesInPiece(file, piece);
  let root: Entry | undefined;
  return (path) => {
    if (path.length === 0 && piece[0][0] === "{") return placeOf(0);
    root ??= entryAt(piece[0], 0);
    return placeOf(offsetOf(root, path));
  };
}
