import { InvigilError, type Place } from "../../errors.ts";
import { shownPath } from "../../files/read.ts";
import { textChunks } from "../../files/text-chunks.ts";
import { MIB } from "../../settings/setting.ts";
import type { Document, FormatOptions } from "../document.ts";
import { parseAt } from "../formats/json.ts";
import { IN_A_FILE, oneListWarnings } from "../formats/jsonl.ts";
import { LONGEST_PIECE, placesOfParts } from "./piece.ts";

/** How much of a file's start is searched for the cause of a syntax error. */
const HEAD = 8 * MIB;

/** Reads JSON Lines as they are needed. Each document holds one item, and its paths start with that item's index. */
export function* jsonLines(path: string, options: FormatOptions): Generator<Document> {
  const file = shownPath(path);
  const head = (): string => textAtStart(path, options);
  let [line, items] = [0, 0];
  // One behind, since the warning about a file's only item must come with that item.
  let previous: Document | undefined;
  for (const text of linesIn(textChunks(path, options))) {
    line++;
    if (text.length > LONGEST_PIECE) {
      const hint = "JSON Lines has one record on each line.";
      throw new InvigilError(`a line is longer than the limit of ${LONGEST_PIECE / MIB} MiB`, {
        place: { file, line },
        hint,
      });
    }
    if (IN_A_FILE.skipped.test(text) || (options.comment !== undefined && text.startsWith(options.comment))) continue;
    const placeOf = (offset: number): Place => ({ file, line, column: offset + 1 });
    const value = parseAt(text, 0, placeOf, options, head);
    if (previous) yield previous;
    const placeOfPart = placesOfParts(file, [text, line, 1]);
    previous = { value, at: (path) => placeOfPart(path.slice(1)) };
    items++;
  }
  if (previous === undefined) return;
  yield items > 1 ? previous : { ...previous, warnings: oneListWarnings(previous.value, previous.at([0])) };
}

function textAtStart(path: string, options: FormatOptions): string {
  let text = "";
  for (const chunk of textChunks(path, options)) {
    text += chunk;
    if (text.length >= HEAD) break;
  }
  return text;
}

/** Stops inside a line that is too long, and gives its start. */
function* linesIn(chunks: Iterable<string>): Generator<string> {
  let [rest, endsInCr] = ["", false];
  for (const chunk of chunks) {
    if (chunk === "") continue;
    const lines = chunk.slice(endsInCr && chunk[0] === "\n" ? 1 : 0).split(/\r\n?|\n/);
    endsInCr = chunk.endsWith("\r");
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    yield* lines;
    if (rest.length > LONGEST_PIECE) break;
  }
  yield rest;
}
