// An adapter faults at a tagged value that is ill-formed, such as `{"invigil.date":"2020-02-30"}`.
import { BadInput } from "../../adapter/captured/faults.ts";
import { Duration, readTag, tagOf } from "../../adapter/captured/tags.ts";
import { isArray, isObject, type Json } from "../../json/index.ts";

/** Python's `timedelta` ends at a billion days. */
const LONGEST_MS = 8.6e16;

export const tagIn = (value: Json): ReturnType<typeof tagOf> => (isObject(value) ? tagOf(value) : undefined);

function read(value: Json): unknown {
  const tag = tagIn(value);
  if (!tag) return isArray(value) || isObject(value) ? Object.values<Json>(value).map(read) : value;
  const made = readTag(...tag, read);
  if (made instanceof Duration && !(Math.abs(+made) < LONGEST_MS)) throw new BadInput("the duration is too long");
  return made;
}

/** Whether the adapters of both languages can read each tag in a value. */
export function hasWellFormedTags(value: Json): boolean {
  try {
    read(value);
    return true;
  } catch (error) {
    if (error instanceof BadInput) return false;
    throw error;
  }
}
