// `$regex` and `$contains`, in text and in bytes.
import { isNumber, type Json } from "../../json/index.ts";
import { bytesIn } from "../../text/bytes.ts";
import { searchWith } from "../../text/time-limit.ts";
import { isLowerCased } from "../normalizers/normalize.ts";
import { BACKTRACKING, regexFrom } from "./regex.ts";
import { type PatternFailure, type Site, spelt, type TextSearch, type Truth } from "./site.ts";
import { asText, fill } from "./variables.ts";

/** A search that the engine gave up. It fails the whole pattern, whatever stands around it. */
export class Abandoned extends Error {
  readonly failure: PatternFailure;

  constructor(failure: PatternFailure) {
    super();
    this.failure = failure;
  }
}

/** Only a transport can say that `{ base64 }` stands for bytes. In a subject's own data it is an object like any other. */
export const bytesAt = (value: Json, { shape }: Site): Buffer | undefined =>
  shape.bytes || shape.text ? bytesIn(value) : undefined;

/** Bytes are read as UTF-8. What is found only when they are read as Latin-1 is neither there nor absent. */
function foundIn(
  value: Json,
  site: Site,
  inText: (text: string) => boolean,
  inBytes = (bytes: Buffer) => inText(bytes.toString()),
): Truth {
  if (typeof value === "string") return inText(value);
  const bytes = bytesAt(value, site);
  if (bytes === undefined) return undefined;
  return inBytes(bytes) || (inText(bytes.toString("latin1")) ? undefined : false);
}

/** Capitals could never be found in text that was put in lower case, so a `$not` of them could never fail. */
const ignoresCase = (value: Json, { compare, path }: Site): boolean =>
  typeof value === "string" && isLowerCased(compare, path);

export function hasText(value: Json, written: Json, site: Site): Truth {
  const part = spelt(fill(written, site.variables), site.shape);
  if (typeof part !== "string" && !isNumber(part)) return undefined;
  const wanted = ignoresCase(value, site) ? asText(part).toLowerCase() : asText(part);
  return foundIn(
    value,
    site,
    (text) => text.includes(wanted),
    (bytes) => bytes.includes(wanted),
  );
}

/** A failing case is matched several times, and need not wait each time. */
let lastEndless: TextSearch | undefined;
const ENDLESS_MS = 1500;

export function hasMatch(actual: Json, source: Json, site: Site): Truth {
  const { path, variables, progress } = site;
  return foundIn(actual, site, (text) => {
    try {
      const written = regexFrom(asText(source), variables);
      const regex = ignoresCase(actual, site) ? new RegExp(written, "iu") : written;
      const search: TextSearch = { path, source, actual, regex, text, startedAt: performance.now() };
      if (lastEndless?.text === text && `${lastEndless.regex}` === `${regex}`) throw new Abandoned(tooSlow(search));
      progress.search = search;
      progress.characters += text.length;
      const isFound = searchWith(regex)(text);
      progress.search = undefined;
      return isFound;
    } catch (error) {
      // The syntax was checked when the suite was loaded, so these are the engine's limits on size and on backtracking.
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      const message = "The $regex could not be tested: a saved value in it, or the text, is too long.";
      throw new Abandoned({ path, expected: { $regex: source }, actual, message });
    }
  });
}

/** The failure of a search that was stopped. One that only came late in a slow pattern is not remembered. */
export function stopped(search: TextSearch): PatternFailure {
  if (performance.now() - search.startedAt > ENDLESS_MS) lastEndless = search;
  return tooSlow(search);
}

const tooSlow = ({ path, source, actual }: TextSearch): PatternFailure => ({
  path,
  expected: { $regex: source },
  actual,
  message: `The $regex did not finish in time. ${BACKTRACKING}`,
});
