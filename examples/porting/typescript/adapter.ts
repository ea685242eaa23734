// The port as a subject. With DRAFT=1 in its environment it serves the first draft.
import { serve } from "invigil/adapter";
import * as draft from "./draft.ts";
import * as finished from "./wording.ts";

const { ordinal, percent, shorten } = process.env.DRAFT ? draft : finished;

serve({
  name: "typescript",
  numbers: "native",
  refuses: [finished.WordingError],
  kinds: {
    ordinal: ({ number }) => ordinal(number),
    percent: ({ part, whole }) => percent(part, whole),
    shorten: ({ text, width, marker }) => shorten(text, width, marker),
  },
});
