/** A number for each axis. */
export type Point = readonly number[];

/** Inclusive bounds on each axis. */
export interface Box {
  readonly low: Point;
  readonly high: Point;
}

/** A k-d tree: finds the points in a box, from which some may be taken out. Points are known by their positions. */
export class BoxTree {
  private readonly points: readonly Point[];
  private readonly widths: readonly number[];
  /** A subtree is a range of this list, with its root in the middle. The next two lists have an entry for each root. */
  private readonly order: number[];
  private readonly axes: number[];
  private readonly counts: number[];
  /** For each point, its place in `order`, and whether it has been taken out. */
  private readonly places: number[];
  private readonly isOut: boolean[];

  /** `widths` has the usual size of a box on each axis, which tells along which of them the points are far apart. */
  constructor(points: readonly Point[], widths: readonly number[]) {
    this.points = points;
    this.widths = widths;
    this.order = [...points.keys()];
    this.axes = points.map(() => -1);
    this.counts = points.map(() => 0);
    this.places = points.map(() => 0);
    this.isOut = points.map(() => false);
    this.build(0, points.length);
  }

  /** The axis that best tells the points apart, or -1 if none does. */
  get mainAxis(): number {
    return this.axes[this.order.length >> 1] ?? -1;
  }

  /** For each axis, how many boxes wide the points lie: all of them, or those of a subtree. */
  spreads(from = 0, to: number = this.order.length): number[] {
    return this.widths.map((width, axis) => {
      let [least, greatest] = [Infinity, -Infinity];
      for (let place = from; place < to; place++) {
        const x = this.pointAt(place)[axis] as number;
        least = Math.min(least, x);
        greatest = Math.max(greatest, x);
      }
      return (greatest - least) / width;
    });
  }

  /** In ascending order if they differ on one axis only, and as they were given if on none. */
  *within({ low, high }: Box): Generator<number> {
    const pending: (readonly [root: number, end: number])[] = [];
    let [from, to] = [0, this.order.length];
    for (;;) {
      while (from < to && this.counts[(from + to) >> 1] !== 0) {
        const root = (from + to) >> 1;
        const axis = this.axes[root] as number;
        const split = this.pointAt(root)[axis] as number;
        if (axis < 0 || split <= (high[axis] as number)) pending.push([root, to]);
        if (axis >= 0 && split < (low[axis] as number)) break;
        to = root;
      }
      const next = pending.pop();
      if (next === undefined) return;
      const [root, end] = next;
      const position = this.order[root] as number;
      const isInside = this.pointAt(root).every((x, axis) => x >= (low[axis] as number) && x <= (high[axis] as number));
      if (isInside && !this.isOut[position]) yield position;
      [from, to] = [root + 1, end];
    }
  }

  takeOut(position: number): void {
    this.isOut[position] = true;
    this.count(position, -1);
  }

  putBack(position: number): void {
    this.isOut[position] = false;
    this.count(position, 1);
  }

  private count(position: number, change: number): void {
    const place = this.places[position] as number;
    for (let from = 0, to = this.order.length; from <= place && place < to; ) {
      const root = (from + to) >> 1;
      this.counts[root] = (this.counts[root] as number) + change;
      if (place < root) to = root;
      else from = root + 1;
    }
  }

  private pointAt(place: number): Point {
    return this.points[this.order[place] as number] as Point;
  }

  private build(from: number, to: number): void {
    if (from === to) return;
    const spreads = this.spreads(from, to);
    const axis = spreads.reduce((widest, spread, at) => (spread > (spreads[widest] ?? 0) ? at : widest), -1);
    if (axis >= 0) {
      const at = (position: number): number => this.points[position]?.[axis] as number;
      const sorted = this.order.slice(from, to).sort((a, b) => at(a) - at(b));
      for (const [offset, position] of sorted.entries()) this.order[from + offset] = position;
    }
    const root = (from + to) >> 1;
    this.axes[root] = axis;
    this.counts[root] = to - from;
    this.places[this.order[root] as number] = root;
    this.build(from, root);
    this.build(root + 1, to);
  }
}
