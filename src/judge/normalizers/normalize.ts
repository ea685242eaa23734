import { InvigilError, messageOf } from "../../errors.ts";
import {
  type CompareOptions,
  endsHere,
  isArray,
  isObject,
  type Json,
  membersOf,
  type NormalizeStep,
  objectFrom,
  type Path,
  type PointerPatterns,
  patternsBelow,
  patternsOf,
} from "../../json/index.ts";
import { bytesIn } from "../../text/bytes.ts";
import { callHook, MODULE_SECONDS, TOO_SLOW } from "../../text/time-limit.ts";

/** An item of `compare.normalize`, with its code. */
export interface Normalizer {
  /** As the suite wrote it. */
  readonly name: string;
  readonly at: PointerPatterns;
  /** What it takes where `at` leads: every string in that part, the part if it is a string, or the part whatever it is. */
  readonly takes: "strings" | "string" | "value";
  /** A module's absolute path. */
  readonly file?: string | undefined;
  /** It is a user's code, which may never end. */
  readonly needsLimit?: boolean;
  /** Throws if it cannot take the value. */
  apply(value: Json): Json;
}

/** A value after normalizing, or why a normalizer could not take the part at `path`. */
export type Normalized =
  | { readonly value: Json; readonly failure?: undefined }
  | { readonly value?: undefined; readonly failure: NormalizeFailure };

export interface NormalizeFailure {
  readonly name: string;
  readonly path: Path;
  readonly cause: string;
  readonly isDeclined: boolean;
}

/** Thrown for a value that may be well formed, but is past a limit or would lose something. It costs only its own case. */
export class Declined extends Error {}

// A case is plain data, which digests and reports hold. So the code for its list is kept on the side.
const loaded = new WeakMap<readonly NormalizeStep[], readonly Normalizer[]>();

export function setNormalizers(steps: readonly NormalizeStep[], normalizers: readonly Normalizer[]): void {
  loaded.set(steps, normalizers);
}

export function normalizersOf(compare: CompareOptions | undefined): readonly Normalizer[] {
  const normalizers = compare?.normalize?.length ? loaded.get(compare.normalize) : [];
  if (normalizers) return normalizers;
  throw new InvigilError("a case has normalizers that its suite did not load", {
    hint: "Use the case as the loaded suite has it, and not a copy of its compare.normalize.",
  });
}

const SLOW_MS = 200;
/** A wrong answer is normalized several times, for its verdict and for its report. */
let lastSlow: { readonly given: Json; readonly compare: CompareOptions; readonly result: Normalized } | undefined;

/** Applies each normalizer in turn. `path` is where the value lies in a whole one, as a pattern's literal does. */
export function normalize(given: Json, compare: CompareOptions | undefined, path: Path = []): Normalized {
  if (!compare?.normalize || path.length > 0) return applyAll(given, compare, path);
  if (lastSlow?.compare === compare && lastSlow.given === given) return lastSlow.result;
  const start = performance.now();
  const result = applyAll(given, compare, path);
  if (performance.now() - start > SLOW_MS) lastSlow = { given, compare, result };
  return result;
}

function applyAll(given: Json, compare: CompareOptions | undefined, path: Path): Normalized {
  let value = given;
  for (const normalizer of normalizersOf(compare)) {
    const walked: (string | number)[] = [];
    try {
      const apply = (): Json => applyAt(value, siteAt(path, normalizer, compare), normalizer, walked);
      const result = normalizer.needsLimit ? callHook(apply) : apply();
      if (result === TOO_SLOW) throw new Declined(`it did not finish within ${MODULE_SECONDS} s`);
      value = result;
    } catch (error) {
      return {
        failure: {
          name: normalizer.name,
          path: [...path, ...walked],
          cause: messageOf(error),
          isDeclined: error instanceof Declined,
        },
      };
    }
  }
  return { value };
}

/** Whether text at this path is put in lower case. */
export const isLowerCased = (compare: CompareOptions | undefined, path: Path): boolean =>
  normalizersOf(compare).some((normalizer) => {
    if (normalizer.name !== "lower-case") return false;
    const { at, ignore } = siteAt(path, normalizer, compare);
    return endsHere(at) && !endsHere(ignore);
  });

/** For showing and grouping values, never for a verdict: one that cannot be normalized stays as it is. */
export function normalizedOrRaw(value: Json, compare: CompareOptions | undefined): Json {
  const normalized = normalize(value, compare);
  return normalized.failure ? value : normalized.value;
}

/** A value with every string in it mapped, but no key. */
export function inEveryString(value: Json, map: (text: string) => string): Json {
  const at = patternsOf([""]);
  return applyAt(value, { at, ignore: [] }, { takes: "strings", apply: (text) => map(text as string) }, []);
}

/** The pointers, as seen from one part of a value. */
interface Site {
  readonly at: PointerPatterns;
  readonly ignore: PointerPatterns;
}

const siteAt = (path: Path, normalizer: Normalizer, compare: CompareOptions | undefined): Site =>
  path.reduce<Site>((outer, step) => below(outer, step, normalizer), {
    at: normalizer.at,
    ignore: patternsOf(compare?.ignore),
  });

function below({ at, ignore }: Site, step: string | number, { takes }: Pick<Normalizer, "takes">): Site {
  const ignored = endsHere(ignore) ? ignore : patternsBelow(ignore, step);
  if (!endsHere(at) || takes === "string") return { at: patternsBelow(at, step), ignore: ignored };
  return { at: takes === "strings" ? at : [], ignore: ignored };
}

/** If it throws, `walked` is left as the path to the part. */
function applyAt(
  value: Json,
  site: Site,
  normalizer: Pick<Normalizer, "takes" | "apply">,
  walked: (string | number)[],
): Json {
  if (site.at.length === 0 || endsHere(site.ignore)) return value;
  if (endsHere(site.at) && (normalizer.takes === "value" || typeof value === "string")) return normalizer.apply(value);
  // Base64 in lower case is other bytes.
  if (normalizer.takes !== "value" && bytesIn(value)) return value;
  const inPart = (part: Json, step: string | number): Json => {
    walked.push(step);
    const result = applyAt(part, below(site, step, normalizer), normalizer, walked);
    walked.pop();
    return result;
  };
  if (isArray(value)) return value.map(inPart);
  return isObject(value) ? objectFrom(membersOf(value).map(([name, part]) => [name, inPart(part, name)])) : value;
}

/** `what` names the value, such as "the answer". */
export const describeFailure = ({ name, cause }: NormalizeFailure, what: string): string =>
  `normalizer ${name} cannot take ${what}: ${cause}`;
