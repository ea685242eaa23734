import { sha256 } from "../json/digest.ts";
import { type List, sortedBy } from "../list.ts";

/** An order that depends on the seed and the ids alone, so that it replays within any selection. */
export const shuffled = <Item extends { readonly id: string }>(items: List<Item>, seed: string): List<Item> =>
  sortedBy(
    items,
    // As many digits as a number holds exactly.
    ({ id }) => Number.parseInt(sha256(`${seed}\n${id}`).slice(0, 13), 16),
    (a, b) => a - b,
  );
