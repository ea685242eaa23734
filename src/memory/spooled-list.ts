import { InvigilError } from "../errors.ts";
import { isPlainJson, type Json, parseJson, printJson } from "../json/index.ts";
import { LazyList } from "../list.ts";
import { watchHeap } from "./heap.ts";
import { Spool } from "./spool.ts";

/** Marks a text that `JSON.parse`, which is faster than our parser, would not read back whole. */
const LOSSLESS = " ";

const LARGE = 1024 * 1024;
/** Each count and each view reads every result, and a large one takes seconds to parse. */
let lastLarge: { readonly spool: Spool; readonly index: number; readonly item: unknown } | undefined;

/** A list of JSON values that takes next to no memory. A member that is undefined is dropped. */
export class SpooledList<Item> extends LazyList<Item> {
  private readonly spool: Spool;

  /** Items that are read stay in memory, and so must not be changed, until their texts fill `cacheBytes`. */
  constructor(cacheBytes = 0) {
    const spool = new Spool();
    const cache = new Map<number, Item>();
    let room = cacheBytes;
    super(0, (index) => {
      if (cache.has(index)) return cache.get(index) as Item;
      if (lastLarge?.spool === spool && lastLarge.index === index) return lastLarge.item as Item;
      const text = spool.get(index);
      const isLarge = text.length > LARGE;
      if (isLarge) lastLarge = undefined;
      watchHeap(text.length);
      const item = text[0] === LOSSLESS ? parseJson(text, { maxDepth: Infinity }) : JSON.parse(text);
      if (isLarge) lastLarge = { spool, index, item };
      room -= text.length;
      if (room >= 0) cache.set(index, item);
      return item as Item;
    });
    this.spool = spool;
  }

  /** Returns the item's index. `source` is the strict JSON that it was parsed from, which saves printing it. */
  push(item: Item, source?: string): number {
    watchHeap();
    this.spool.push(textOf(item as Json, source));
    return this.length++;
  }
}

function textOf(value: Json, source: string | undefined): string {
  try {
    return isPlainJson(value) ? (source ?? JSON.stringify(value)) : LOSSLESS + (source ?? printJson(value));
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes("string length"))) throw error;
    throw new InvigilError("a case, or all its answers together, is larger than the limit of 512 MiB", {
      hint: "With a lower --max-line, a case whose answers are that large fails and the run goes on.",
    });
  }
}
