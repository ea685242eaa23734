import type { Random } from "./random.ts";

/** Mutates a list of items, members, turns, lines or tokens: drops, repeats or moves some, or adds a donor's. */
export function varyList<Item>(items: readonly Item[], random: Random, donor: () => readonly Item[]): Item[] {
  const [start, end] = random.range(items.length);
  const [before, part, after] = [items.slice(0, start), items.slice(start, end), items.slice(end)];
  const borrowed = (): Item[] => {
    const other = donor();
    return other.slice(...random.range(other.length));
  };
  const anywhere = (among: readonly Item[], added: readonly Item[]): Item[] => {
    const at = random.below(among.length + 1);
    return [...among.slice(0, at), ...added, ...among.slice(at)];
  };
  return random.choose(
    [4, () => [...before, ...after]],
    [1, () => (random.oneIn(2) ? before : after)],
    [2, () => [...before, ...part, ...part, ...after]],
    [2, () => anywhere(items, part)],
    [1, () => [...before, ...Array.from({ length: 3 + random.below(14) }, () => part.slice(0, 3)).flat(), ...after]],
    [2, () => anywhere([...before, ...after], part)],
    [4, () => anywhere(items, borrowed())],
    [2, () => [...before, ...borrowed(), ...after]],
    [2, () => [...items, ...donor()]],
  );
}
