/** What both an array and a `LazyList` can do. */
export interface List<Item> extends Iterable<Item> {
  readonly length: number;
  at(index: number): Item | undefined;
  some(test: (item: Item) => boolean): boolean;
  every(test: (item: Item) => boolean): boolean;
  find(test: (item: Item) => boolean): Item | undefined;
  filter(test: (item: Item) => boolean): List<Item>;
  map<Other>(change: (item: Item, index: number) => Other): Other[];
  slice(start: number, end: number): Item[];
}

/** A list whose items are made, or read from disk, each time that they are asked for. They have no lasting identity. */
export class LazyList<Item> implements List<Item> {
  length: number;
  private readonly itemAt: (index: number) => Item;

  constructor(length: number, itemAt: (index: number) => Item) {
    this.length = length;
    this.itemAt = itemAt;
  }

  at(index: number): Item | undefined {
    return index >= 0 && index < this.length ? this.itemAt(index) : undefined;
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let index = 0; index < this.length; index++) yield this.itemAt(index);
  }

  some(test: (item: Item) => boolean): boolean {
    for (const item of this) if (test(item)) return true;
    return false;
  }

  every(test: (item: Item) => boolean): boolean {
    return !this.some((item) => !test(item));
  }

  find(test: (item: Item) => boolean): Item | undefined {
    for (const item of this) if (test(item)) return item;
    return undefined;
  }

  filter(test: (item: Item) => boolean): LazyList<Item> {
    const indexes: number[] = [];
    for (let index = 0; index < this.length; index++) if (test(this.itemAt(index))) indexes.push(index);
    return itemsAt(this, indexes);
  }

  map<Other>(change: (item: Item, index: number) => Other): Other[] {
    return Array.from(this, change);
  }

  slice(start: number, end: number): Item[] {
    return Array.from({ length: Math.min(end, this.length) - start }, (_, index) => this.itemAt(start + index));
  }
}

export const itemsAt = <Item>(list: List<Item>, indexes: ArrayLike<number>): LazyList<Item> =>
  new LazyList(indexes.length, (index) => list.at(indexes[index] as number) as Item);

export const lazyMap = <Item, Other>(list: List<Item>, change: (item: Item, index: number) => Other): LazyList<Other> =>
  new LazyList(list.length, (index) => change(list.at(index) as Item, index));

export function joined<Item>(...lists: readonly List<Item>[]): LazyList<Item> {
  const length = lists.reduce((sum, list) => sum + list.length, 0);
  return new LazyList(length, (index) => {
    let [which, rest] = [0, index];
    while (rest >= (lists[which] as List<Item>).length) rest -= (lists[which++] as List<Item>).length;
    return lists[which]?.at(rest) as Item;
  });
}

/** A stable sort that keeps only the keys in memory. */
export function sortedBy<Item, Key>(
  list: List<Item>,
  keyOf: (item: Item) => Key,
  compare: (a: Key, b: Key) => number,
): LazyList<Item> {
  const keys = list.map(keyOf);
  return itemsAt(
    list,
    Array.from(keys.keys()).sort((a, b) => compare(keys[a] as Key, keys[b] as Key)),
  );
}

/** How many items have each key, in the order in which the keys first come. */
export function countBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const item of items) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}
