import { isArray, isObject, type Json, valueAt } from "../../json/index.ts";
import { countBy } from "../../list.ts";
import { linesOf } from "../../text/line-diff.ts";

/** Objects with more names than this between them are maps, whose names are data. */
const MOST_NAMES = 16;
/** Lists that all have one length, up to this, are tuples. */
const LONGEST_TUPLE = 8;

/**
 * What a sample of answers has at one place. It tells a record's members and a tuple's items, which each have their own
 * meaning, from the entries of a map or list, which are all one place, `*`.
 */
export class AnswerShape {
  /** Whether its texts all have one number of lines, as a program's summary does. */
  readonly hasFixedLines: boolean;
  private readonly values: readonly Json[];
  private readonly fixed: ReadonlySet<string>;
  private readonly parts = new Map<string, AnswerShape>();

  constructor(values: readonly Json[]) {
    this.values = values;
    const [objects, lists] = [values.filter(isObject), values.filter(isArray)];
    const counts = countBy(objects.flatMap(Object.keys), String);
    const names = [...counts].filter(([, count]) => counts.size <= MOST_NAMES || 2 * count >= objects.length);
    const lengths = new Set(
      values.flatMap((value) => (typeof value === "string" && value ? linesOf(value).length : [])),
    );
    const [lines = 0] = lengths;
    this.hasFixedLines = lengths.size === 1 && lines > 1 && lines <= LONGEST_TUPLE;
    const [first = []] = lists;
    const isTuple = first.length <= LONGEST_TUPLE && lists.every(({ length }) => length === first.length);
    this.fixed = new Set([...names.map(([name]) => name), ...(isTuple ? Object.keys(first) : [])]);
  }

  /** The step as a place names it, and the shape below it. */
  below(step: string | number): [name: string, shape: AnswerShape] {
    const name = this.fixed.has(String(step)) ? String(step) : "*";
    const partsOf = (value: Json): Json[] => {
      if (name !== "*") return [valueAt(value, [step]) ?? null];
      const entries = isArray(value) || isObject(value) ? Object.entries(value) : [];
      return entries.flatMap(([other, part]) => (this.fixed.has(other) ? [] : [part as Json]));
    };
    const shape = this.parts.get(name) ?? new AnswerShape(this.values.flatMap(partsOf));
    this.parts.set(name, shape);
    return [name, shape];
  }
}
