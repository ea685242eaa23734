import { type FormatName, TEXT_FORMATS, type TextFormat } from "../documents/formats/table.ts";
import { isInvigilError, printPlace } from "../errors.ts";
import type { Json } from "../json/index.ts";
import { Declined } from "../judge/normalizers/normalize.ts";
import { growthCheck } from "../memory/room.ts";

/** A text format as a normalizer. What the data could not tell apart is marked in it, or refused. */
export async function loadFormatNormalizer(name: FormatName, maxDepth?: number): Promise<(text: string) => Json> {
  const { load, maxFile = Infinity } = TEXT_FORMATS[name] as TextFormat;
  const { parse } = await load();
  return (text) => {
    if (text.length > maxFile) throw new Declined(`the text is longer than the limit of ${maxFile} characters`);
    try {
      const onGrowth = growthCheck(text);
      return parse("text", text, { exact: true, marked: true, repeats: "refuse", maxDepth, onGrowth }).value;
    } catch (error) {
      if (!isInvigilError(error) || error.place === undefined) throw error;
      // A parser's error starts with the name of a file, and this text has none.
      const { line, column = 1 } = error.place;
      const cause = error.message.slice(printPlace(error.place).length).trim();
      const Failure = /\bis repeated\b/.test(cause) ? Declined : Error;
      throw new Failure(line === undefined ? cause : `${cause} (line ${line}, column ${column} of the text)`);
    }
  };
}
