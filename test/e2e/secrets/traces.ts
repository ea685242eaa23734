import fc from "fast-check";
import { ENCODINGS } from "./encodings.mjs";

const RUN = 7;
const run = fc.string({
  unit: fc.constantFrom(..."BCDFGHJKLMNPQRSTVWXZbcdfghjkmnpqrstvwxz23456789"),
  minLength: RUN,
  maxLength: RUN,
});
const mark = fc.constantFrom(..."-_/+= \"'\\%&<>@:?#é€", "%41", "\\n");

/** Runs of letters, which most encodings leave as they are, with a character between them that some encoding changes. */
export const anySecret = fc.noBias(fc.tuple(run, mark, run, mark, run)).map((parts) => parts.join(""));

/** The parts of a secret that a text shows, as they are or in one of the encodings. */
export function tracesOf(secret, text) {
  const runs = secret.match(/[A-Za-z\d]{7,}/g).map((each) => each.slice(-RUN));
  const forms = runs.flatMap((each) => [
    each,
    ENCODINGS.hex(each),
    ENCODINGS.everyPercent(each),
    ENCODINGS.byteEscapes(each),
  ]);
  const whole = ["", "a", "aa"].map((before) => ENCODINGS.base64(before + secret).slice(4, -4));
  const pieces = whole.flatMap((each) => each.match(/[A-Za-z\d]{8}/g) ?? []);
  return [...forms, ...pieces].filter((form) => text.includes(form));
}
