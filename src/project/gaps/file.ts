import * as z from "zod/mini";
import { about, checked, checkFormat, closed, errorAt, optional, word } from "../../documents/check.ts";
import type { Document, ReadOptions } from "../../documents/document.ts";
import { readDocument } from "../../documents/read.ts";
import type { Gap } from "../../judge/gaps.ts";

export const GAPS_FORMAT = "invigil/gaps@1";

const gapFormat = closed({
  id: about(word, "What a subject cites when it skips one of these cases."),
  reason: about(word, "Why these cases fail."),
  cases: about(z.array(word).check(z.minLength(1)), "Ids, or globs in which only *, ** and \\ are special."),
  link: optional(word, "Where to read more."),
  suite: optional(word, "The name of the one suite that this gap is for."),
  fails: optional(
    z.array(z.enum(["mismatch", "fault", "crash", "timeout", "protocol"])),
    "The failures that the gap covers besides a wrong answer.",
  ),
});

export const gapsFormat = closed({
  $schema: z.optional(z.string()),
  format: z.literal(GAPS_FORMAT),
  gaps: about(z.nullable(z.array(gapFormat)), "Known failures."),
});

/** Every gap in a file, in order. */
export const readGaps = async (file: string, options: ReadOptions = {}): Promise<Gap[]> =>
  gapsIn(await readDocument(file, { ...options, repeats: "refuse" }));

export function gapsIn(document: Document): Gap[] {
  checkFormat(document, GAPS_FORMAT);
  const gaps = checked(document, gapsFormat).gaps ?? [];
  const suitesOfId = new Map<string, (string | undefined)[]>();
  return gaps.map((gap, at) => {
    const earlier = suitesOfId.get(gap.id) ?? [];
    if (earlier.some((suite) => suite === undefined || gap.suite === undefined || suite === gap.suite)) {
      throw errorAt(document, ["gaps", at, "id"], "the id of an earlier gap is used again");
    }
    suitesOfId.set(gap.id, [...earlier, gap.suite]);
    return { ...gap, place: (glob) => document.at(["gaps", at, "cases", glob]) };
  });
}

export const gapsFor = (suite: string, gaps: readonly Gap[]): Gap[] =>
  gaps.filter((gap) => gap.suite === undefined || gap.suite === suite);
