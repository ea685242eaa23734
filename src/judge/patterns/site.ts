import {
  type CompareOptions,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  membersOf,
  objectFrom,
  type Path,
} from "../../json/index.ts";
import { ANY, memberName, type Shape, shapeBelow } from "./syntax.ts";
import { asText, fillText, type Variables } from "./variables.ts";

/** Undefined where a test cannot apply to the value. That is no match, and neither is its negation. */
export type Truth = boolean | undefined;

/** A part of a value that does not match. */
export interface PatternFailure {
  readonly path: Path;
  /** The literal or the one test that failed, as the suite wrote it: with names, and not their values. */
  readonly expected: Json;
  /** Undefined if nothing is there, or if only its `length` is wrong. */
  readonly actual?: Json | undefined;
  readonly length?: number | undefined;
  /** Why the test could not be made, if it could not. */
  readonly message?: string | undefined;
  /** On the last failure that is kept, the number of those after it. */
  readonly moreParts?: number | undefined;
  /** Beside `moreParts`. It finds those failures again, since there may be too many to hold. */
  readonly eachMore?: ((visit: (failure: PatternFailure) => void) => void) | undefined;
}

export interface MatchOptions {
  readonly compare?: CompareOptions | undefined;
  /** `$save` adds to these. */
  readonly variables?: Variables | undefined;
  readonly shape?: Shape | undefined;
  /** The whole value before it was normalized. */
  readonly raw?: Json | undefined;
}

/** How far the matching of one whole pattern has come. */
export interface MatchProgress {
  steps: number;
  /** Of all the text that has been searched. */
  characters: number;
  /** The search that is under way. */
  search?: TextSearch | undefined;
  /** The message for the last test that could not apply. */
  obstacle?: string;
}

export interface TextSearch {
  readonly path: Path;
  readonly source: Json;
  readonly actual: Json;
  readonly regex: RegExp;
  readonly text: string;
  readonly startedAt: number;
}

/** Where in the whole value a part lies, and what applies there. */
export interface Site extends MatchOptions {
  readonly path: Path;
  readonly shape: Shape;
  readonly progress: MatchProgress;
  /** Undefined where a failure is not the whole pattern's, as in one choice of several. */
  readonly report: ((failure: PatternFailure) => void) | undefined;
  /** Only under `$not` does it matter why something is no match. */
  readonly isUnderNot?: boolean;
}

export const below = (site: Site, step: string | number): Site => ({
  ...site,
  path: [...site.path, step],
  shape: shapeBelow(site.shape, step),
});

export const quiet = (site: Site): Site => (site.report ? { ...site, report: undefined } : site);

/** Whether this is an HTTP message that has no `json`, though most programs would read its body as JSON. */
export function hasUnreadJson({ body, json }: JsonObject, { shape }: Site): boolean {
  if (!shape.members?.body || json !== undefined || typeof body !== "string") return false;
  try {
    JSON.parse(body.replace(/^\ufeff/, ""));
    return true;
  } catch {
    return false;
  }
}

const nameUnder = ({ caseless }: Shape, name: string): string => (caseless ? name.toLowerCase() : name);

/** The member that a pattern's key names. */
export const nameFor = (key: string, { shape, variables }: Site): string =>
  nameUnder(shape, fillText(memberName(key), variables));

/** A literal as a value of this shape would spell it. */
export function spelt(value: Json, shape: Shape): Json {
  if (shape === ANY) return value;
  if (isArray(value)) return value.map((item, at) => spelt(item, shapeBelow(shape, at)));
  if (!isObject(value)) return shape.text && value !== null ? asText(value) : value;
  return objectFrom(
    membersOf(value).map(([name, item]) => [nameUnder(shape, name), spelt(item, shapeBelow(shape, name))]),
  );
}
