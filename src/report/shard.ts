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

/** A key that is the same for two selections exactly when their filters, cases and tags are. It ignores shards. */
export const selectionKey = (selection: Selection | undefined): string =>
  canonicalJson([selection?.filter ?? [], selection?.case ?? [], selection?.tag ?? []]);
