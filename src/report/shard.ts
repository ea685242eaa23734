import { canonicalJson } from "../json/index.ts";
import type { Selection } from "./report.ts";

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

/** Undefined if the text is not I/N. */
export function shardOf(text: string): Shard | undefined {
  const [index = 0, count = 0] = /^(\d{1,15})\/(\d{1,15})$/.exec(text)?.slice(1).map(Number) ?? [];
  return index >= 1 && index <= count ? { index, count } : undefined;
}

/** How many of the selected cases a shard gets. They are assigned round-robin. */
export const shardSize = ({ index, count }: Shard, total: number): number => Math.ceil((total - index + 1) / count);

/** What picks a selection's cases before they are dealt to shards, in a report's order. Undefined if nothing does. */
export function criteriaOf(selection: Selection | undefined): Omit<Selection, "shard" | "total"> | undefined {
  const { filter, case: ids, tag, exclude, excludeTag } = selection ?? {};
  return (filter ?? ids ?? tag ?? exclude ?? excludeTag) && { filter, case: ids, tag, exclude, excludeTag };
}

/** A key that is the same for two selections exactly when their criteria are. */
export const selectionKey = (selection: Selection | undefined): string =>
  canonicalJson(Object.fromEntries(Object.entries(criteriaOf(selection) ?? {}).filter(([, list]) => list?.length)));
