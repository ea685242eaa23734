import { once } from "../once.ts";
import { type Box, BoxTree, type Point } from "./box-tree.ts";
import type { Tolerances } from "./numbers.ts";

/** One or several equal items of an unordered list, each of which needs a partner of its own. */
export interface Wanted {
  readonly count: number;
  /** Holds the point of every item that fits. The smaller it is, the fewer are tried. */
  readonly box: Box;
  fits(item: number): boolean;
}

/** A box that holds every point within the tolerances. It is a little larger, since these doubles stand for exact numbers. */
export function boxAround(point: Point, { tolerance = 0, relativeTolerance = 0 }: Tolerances): Box {
  const [absolute, relative] = [Number(tolerance), Number(relativeTolerance)];
  const bound = (x: number, side: number): number => {
    // From a fraction of 1 on, a greater number may allow a lesser one, and sorting no longer lines two lists up.
    if (!Number.isFinite(x) || relative >= 1) return side * Infinity;
    const slack = Math.max(absolute, relative * Math.abs(x));
    return x + side * (slack + 8 * (slack * Number.EPSILON + Math.abs(x) * Number.EPSILON + Number.MIN_VALUE));
  };
  return { low: point.map((x) => bound(x, -1)), high: point.map((x) => bound(x, 1)) };
}

/**
 * Whether all that is wanted can be found among the items, which are given as their points. This is bipartite matching:
 * equality under a tolerance is not transitive, so greedy pairing could miss a match.
 */
export function canPair(given: readonly Wanted[], points: readonly Point[]): boolean {
  const widths = (points[0] ?? []).map((_, axis) => usualWidth(given, axis));
  const free = new BoxTree(points, widths);
  const end = ({ box }: Wanted): number => box.high[free.mainAxis] ?? 0;
  const wanted = given.map(seekerOf).sort((a, b) => end(a) - end(b) || 0);
  const owners = new Map<number, Wanted>();
  const take = (seeker: Seeker, box: Box): void => {
    for (const item of free.within(box)) {
      if (!seeker.fits(item)) continue;
      free.takeOut(item);
      owners.set(item, seeker);
      if (--seeker.lacking === 0) return;
    }
  };

  // A good first guess leaves little to search for. On one axis, the box that ends first should take its least item,
  // which is never wrong. On several, the closest pairs should go first.
  if (free.spreads().filter((spread) => spread > 1).length > 1) {
    const bounded = wanted.filter(({ box }) => box.high.every(Number.isFinite));
    for (const scale of SCALES)
      for (const seeker of bounded) if (seeker.lacking > 0) take(seeker, scaled(seeker.box, scale));
  }
  const all = once(() => new BoxTree(points, widths));
  for (const seeker of wanted) {
    if (seeker.lacking > 0) take(seeker, seeker.box);
    for (; seeker.lacking > 0; seeker.lacking--) if (!augment(seeker, free, all(), owners)) return false;
  }
  return true;
}

interface Seeker extends Wanted {
  lacking: number;
}

/** Trying a misfit twice would double the time at each level of nested lists. Keeping all could take quadratic memory. */
const MISFITS_KEPT = 32;

function seekerOf({ count, box, fits }: Wanted): Seeker {
  const misfits: number[] = [];
  const fitsOnce = (item: number): boolean => {
    if (misfits.includes(item)) return false;
    if (fits(item)) return true;
    if (misfits.length < MISFITS_KEPT) misfits.push(item);
    return false;
  };
  return { count, lacking: count, box, fits: fitsOnce };
}

const SCALES = [1 / 4096, 1 / 512, 1 / 64, 1 / 16, 1 / 4, 1 / 2];

function scaled({ low, high }: Box, scale: number): Box {
  const towards = (from: Point, to: Point): Point =>
    from.map((x, axis) => x + (((to[axis] as number) - x) * (1 - scale)) / 2);
  return { low: towards(low, high), high: towards(high, low) };
}

/** Finds an item for `start` by a chain of owners, each of which gives its item to the one before and takes another. */
function augment(start: Wanted, free: BoxTree, all: BoxTree, owners: Map<number, Wanted>): boolean {
  const handovers = new Map<Wanted, { readonly item: number; readonly to: Wanted } | undefined>([[start, undefined]]);
  const tried: number[] = [];
  for (const reached of handovers.keys()) {
    for (const item of free.within(reached.box)) {
      if (!reached.fits(item)) continue;
      free.takeOut(item);
      owners.set(item, reached);
      for (let step = handovers.get(reached); step; step = handovers.get(step.to)) owners.set(step.item, step.to);
      for (const each of tried) all.putBack(each);
      return true;
    }
    for (const item of all.within(reached.box)) {
      const owner = owners.get(item);
      if (owner === undefined) continue;
      if (!handovers.has(owner)) {
        if (!reached.fits(item)) continue;
        handovers.set(owner, { item, to: reached });
      }
      all.takeOut(item);
      tried.push(item);
    }
  }
  return false;
}

/** The median width of the boxes that have bounds on an axis. */
function usualWidth(wanted: readonly Wanted[], axis: number): number {
  const widths = wanted
    .map(({ box }) => (box.high[axis] as number) - (box.low[axis] as number))
    .filter(Number.isFinite);
  return widths.sort((a, b) => a - b)[widths.length >> 1] ?? Infinity;
}
