import type { Place } from "../../errors.ts";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  type Member,
  OPEN_ARRAY,
  OPEN_OBJECT,
  objectFrom,
  type ParseOptions,
  repeatedMember,
  valueAt,
} from "../../json/index.ts";
import type { Document } from "../document.ts";
import { JsonWindow, PlacedSyntaxError } from "./json-window.ts";
import { type ParsedPiece, placesOfParts } from "./piece.ts";

/** The one member of an object that is too large to hold. */
export interface LongList {
  readonly name: string;
  onItem(item: ParsedPiece): void;
}

/** Reads a JSON text and hands on the items of its long list, which is left empty. Throws a `PlacedSyntaxError`. */
export function parseInPieces(
  file: string,
  chunks: Generator<string>,
  list: LongList,
  options: ParseOptions,
): Document {
  try {
    const window = new JsonWindow(file, chunks, options);
    const document = objectIn(window, file, list, options);
    window.step((reader) => reader.skipSpace() === -1 || reader.unexpected("the end of the text"));
    return document;
  } finally {
    chunks.return(undefined);
  }
}

function objectIn(window: JsonWindow, file: string, list: LongList, { repeats }: ParseOptions): Document {
  const start = window.place;
  const opens = (code: number): boolean => window.step((reader) => reader.skipSpace() === code && ++reader.at > 0);
  const readItems = (close: number, readItem: () => void): void => {
    if (window.step((reader) => reader.closes(close))) return;
    do readItem();
    while (window.step((reader) => reader.more(close)));
  };
  if (!opens(OPEN_OBJECT)) return { value: window.value(0).value, at: () => start };

  const members: Member[] = [];
  const written = new Map<string, { readonly place: Place; readonly inside?: Document["at"] }>();
  readItems(CLOSE_OBJECT, () => {
    const { place } = window;
    const name = window.step((reader) => reader.memberName());
    if (written.has(name) && (repeats === "refuse" || name === list.name))
      throw new PlacedSyntaxError(repeatedMember(name, 0), place);
    if (name === list.name && opens(OPEN_ARRAY)) {
      readItems(CLOSE_ARRAY, () => list.onItem(window.value(2)));
      members.push([name, []]);
      written.set(name, { place });
    } else {
      const { value, piece } = window.value(1);
      members.push([name, value]);
      written.set(name, { place, inside: placesOfParts(file, piece) });
    }
  });
  const value = objectFrom(members);
  return {
    value,
    at([name, ...rest]) {
      const { place = start, inside } = written.get(String(name)) ?? {};
      const isInside = rest.length > 0 && valueAt(value, [name as string, rest[0] as string]) !== undefined;
      return inside && isInside ? inside(rest) : place;
    },
  };
}
