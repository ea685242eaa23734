import { sha256 } from "../json/digest.ts";

/** An order that depends on the seed and the ids alone, so that it replays within any selection. */
export function shuffled<Item extends { readonly id: string }>(items: readonly Item[], seed: string): Item[] {
  return items
    .map((item) => ({ item, key: sha256(`${seed}\n${item.id}`) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);
}
