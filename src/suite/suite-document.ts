import type { Document } from "../documents/document.ts";
import { syntaxOf } from "../documents/formats/json.ts";
import { formatOf } from "../documents/formats/table.ts";
import { type Piece, placesOfParts } from "../documents/pieces/piece.ts";
import { readDocument } from "../documents/read.ts";
import { InvigilError } from "../errors.ts";
import { checkSize, shownPath, statOf } from "../files/read.ts";
import { type Json, parseJson } from "../json/index.ts";
import { type List, lazyMap } from "../list.ts";
import { heapLimit } from "../memory/heap.ts";
import { SpooledList } from "../memory/spooled-list.ts";
import { MIB } from "../settings/setting.ts";
import type { Locate } from "./case-list.ts";
import type { LoadOptions } from "./suite.ts";

export interface SuiteDocument {
  readonly document: Document;
  /** Of a file that is too large to hold. Its document then has an empty list of cases. */
  readonly spooled?: { readonly cases: List<Json>; readonly locate: Locate };
}

/** Cases take about five times their text's size in memory, and are quicker to run from there. */
const isTooLargeToHold = (size: number): boolean => size > MIB && size > Math.min(64 * MIB, heapLimit() / 32);

export async function readSuiteDocument(path: string, given: LoadOptions): Promise<SuiteDocument> {
  const options = { ...given, repeats: "refuse" } as const;
  const size = statOf(path)?.size ?? 0;
  if (formatOf(path) !== "json" || !isTooLargeToHold(size)) return { document: await readDocument(path, options) };

  const file = shownPath(path);
  checkSize(file, size, options);
  const [{ parseInPieces }, { PlacedSyntaxError }, { textChunks }, { jsonHint: hintFor }] = await Promise.all([
    import("../documents/pieces/json-object.ts"),
    import("../documents/pieces/json-window.ts"),
    import("../files/text-chunks.ts"),
    import("../documents/formats/json-mistakes.ts"),
  ]);
  const pieces = new SpooledList<Piece>();
  const syntax = syntaxOf(options);
  try {
    const list = { name: "cases", onItem: ({ piece }: { piece: Piece }) => pieces.push(piece) };
    const document = parseInPieces(file, textChunks(path, options), list, syntax);
    const locate: Locate = ([at = 0], part = []) => placesOfParts(file, pieces.at(at) as Piece)(part);
    return { document, spooled: { cases: lazyMap(pieces, ([text]) => parseJson(text, syntax)), locate } };
  } catch (error) {
    if (!(error instanceof PlacedSyntaxError)) throw error;
    throw new InvigilError(error.message, { place: error.place, hint: hintFor(error, "") });
  }
}
