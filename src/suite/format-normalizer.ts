import { type FormatName, TEXT_FORMATS, type TextFormat } from "../documents/formats/table.ts";
import { isInvigilError, printPlace } from "../errors.ts";
import type { Json } from "../json/index.ts";
import { checkRoom, growthCheck, TooLargeError } from "../memory/room.ts";

/** The bytes of heap that a library needs for each character, at the worst. Our own JSON parser counts as it goes. */
const COST: Partial<Record<FormatName, number>> = { yaml: 100, "yaml-stream": 100, toml: 100, csv: 20, tsv: 20 };

/** A text format as a normalizer. What the data could not tell apart is marked in it, or refused. */
export async function loadFormatNormalizer(name: FormatName, maxDepth?: number): Promise<(text: string) => Json> {
  const { load, maxFile = Infinity } = TEXT_FORMATS[name] as TextFormat;
  const { parse } = await load();
  return (text) => {
    if (text.length > maxFile) throw new Error(`the text is longer than the limit of ${maxFile} characters`);
    try {
      checkRoom(text.length * (COST[name] ?? 0));
      const onGrowth = growthCheck(text);
      return parse("text", text, { exact: true, marked: true, repeats: "refuse", maxDepth, onGrowth }).value;
    } catch (error) {
      if (error instanceof TooLargeError) throw new Error(`it ${error.message}`);
      if (!isInvigilError(error) || error.place === undefined) throw error;
      // A parser's error starts with the name of a file, and this text has none.
      const { line, column = 1 } = error.place;
      const cause = error.message.slice(printPlace(error.place).length).trim();
      throw new Error(line === undefined ? cause : `${cause} (line ${line}, column ${column} of the text)`);
    }
  };
}
