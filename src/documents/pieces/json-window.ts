import type { Place } from "../../errors.ts";
import { JsonSyntaxError, NEVER_CLOSED, type ParseOptions, Reader } from "../../json/index.ts";
import { LONGEST_PIECE, type ParsedPiece, type Piece, placesInPiece } from "./piece.ts";

/** Longer than any word or number that could be read wrongly for having been cut short. */
const MARGIN = 32;

export class PlacedSyntaxError extends JsonSyntaxError {
  readonly place: Place;

  constructor({ message }: Error, place: Place) {
    super(message, 0);
    this.place = place;
  }
}

/** A JSON reader that holds only the part of a text that it is in. */
export class JsonWindow {
  private readonly file: string;
  private readonly chunks: Iterator<string>;
  private readonly options: ParseOptions;
  private text = "";
  private reader: Reader;
  private isLast = false;
  /** The reader's line, the offset at which that starts, and the offset after the next line end. */
  private line = 1;
  private lineStart = 0;
  private nextLine: number | undefined;

  constructor(file: string, chunks: Iterator<string>, options: ParseOptions) {
    this.file = file;
    this.chunks = chunks;
    this.options = options;
    this.reader = new Reader("", options);
    this.step(() => {});
  }

  /** Runs `read` and moves on to the next token. If it comes near the end of the text so far, it runs again on more. */
  step<Result>(read: (reader: Reader) => Result): Result {
    for (;;) {
      const { reader, text } = this;
      const start = reader.at;
      try {
        const result = read(reader);
        reader.skipSpace();
        if (this.isLast || !this.mayBeCut(reader.at)) return result;
      } catch (error) {
        if (!(error instanceof JsonSyntaxError)) throw error;
        const mayBeCut = !this.isLast && (this.mayBeCut(error.offset) || error.message === NEVER_CLOSED);
        if (!mayBeCut) throw this.placed(error, start, error.offset);
      }
      if (text.length - start > LONGEST_PIECE)
        throw this.placed(new Error("a value is too long to read"), start, start);
      this.extend(start);
    }
  }

  /** `depth` is how many arrays and objects lie around it. */
  value(depth: number): ParsedPiece {
    return this.step((reader) => {
      const start = reader.at;
      return { value: reader.value(depth), piece: this.pieceOf(start, reader.at) };
    });
  }

  /** The place of the next token. */
  get place(): Place {
    return placesInPiece(this.file, this.pieceOf(this.reader.at, this.reader.at))(0);
  }

  /** Space is skipped up to a slash only if the comment that it starts has not ended. */
  private mayBeCut(offset: number): boolean {
    return offset + MARGIN >= this.text.length || (this.options.lenient === true && this.text.startsWith("/*", offset));
  }

  private placed(error: Error, start: number, offset: number): PlacedSyntaxError {
    return new PlacedSyntaxError(error, placesInPiece(this.file, this.pieceOf(start, offset))(offset - start));
  }

  private pieceOf(start: number, end: number): Piece {
    const lineEnd = /\r\n?|\n/g;
    for (;;) {
      lineEnd.lastIndex = Math.max(0, this.lineStart);
      this.nextLine ??= lineEnd.test(this.text) ? lineEnd.lastIndex : Infinity;
      if (this.nextLine > start) return [this.text.slice(start, end), this.line, start - this.lineStart + 1];
      [this.line, this.lineStart, this.nextLine] = [this.line + 1, this.nextLine, undefined];
    }
  }

  /** Drops what lies before `start`, and at least doubles the rest. */
  private extend(start: number): void {
    this.pieceOf(start, start);
    const parts = [this.text.slice(start)];
    for (let added = 0; !this.isLast && added <= (parts[0] as string).length; ) {
      const { done, value = "" } = this.chunks.next();
      this.isLast = done === true;
      parts.push(value);
      added += value.length;
    }
    this.text = parts.join("");
    this.reader = new Reader(this.text, this.options);
    [this.lineStart, this.nextLine] = [this.lineStart - start, undefined];
  }
}
