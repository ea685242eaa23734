import { InvigilError, type Place } from "../errors.ts";
import { type CompareOptions, type Json, type Path, printJson } from "../json/index.ts";
import type { Case } from "../judge/case.ts";
import { itemsAt, LazyList, type List } from "../list.ts";
import { watchHeap } from "../memory/heap.ts";
import { SpooledList } from "../memory/spooled-list.ts";
import type { Settings } from "./suite.ts";

/** A `Map` holds not many more ids than this. */
const MAX_CASES = 10_000_000;

/** A case whose shape has been checked, before the suite's defaults are filled in. */
export type DraftCase = { -readonly [Key in keyof Omit<Case, "kind">]: Case[Key] } & { kind?: string | undefined };

/** Finds a spooled case, or a part of it, by the numbers that were kept. Many cases share one such function. */
export type Locate = (key: readonly number[], part?: Path) => Place;

export interface Spooling {
  readonly locate: Locate;
  readonly key: readonly number[];
}

/** Functions, and options that are known by their identity, stay in memory and are given by number. */
type SpooledCase = readonly [DraftCase, locate: number, key: readonly number[], compare: number];

/**
 * A suite's cases, in order. Those of a file that is read as a stream are spooled, and only their ids stay in memory. Such
 * a case is another object each time that it is asked for, until `hold` is called.
 */
export class CaseList extends LazyList<Case> {
  readonly ids: string[] = [];
  /** A case, or its index in the spool. */
  private readonly slots: (DraftCase | number)[] = [];
  private readonly spool = new SpooledList<SpooledCase>();
  private readonly shared: unknown[] = [];
  private readonly sharedIndexes = new Map<unknown, number>();
  private readonly unchecked: number[] = [];
  private defaults: Pick<Settings, "kind" | "compare"> = {};
  private cite: ((testCase: DraftCase) => void) | undefined;

  constructor(cases: Iterable<DraftCase> = []) {
    super(0, (position) => this.caseAt(position) as Case);
    for (const testCase of cases) this.push(testCase);
  }

  /** A plain case has a kind and one turn, expects a value or an error, and has no option that needs checking. */
  push(testCase: DraftCase, isPlain = false, spooling?: Spooling): void {
    watchHeap();
    if (this.length === MAX_CASES) {
      const place = spooling?.locate(spooling.key) ?? testCase.place?.();
      throw new InvigilError(`the suite has more than ${MAX_CASES / 1e6} million cases`, { place, hint: "Split it." });
    }
    if (!isPlain) this.unchecked.push(this.length);
    this.length++;
    // Copied, since a part of a longer string would keep all of that string in memory.
    const { id } = testCase;
    this.ids.push(spooling ? [id.slice(0, 1), id.slice(1)].join("") : id);
    if (spooling === undefined) {
      this.slots.push(testCase);
      return;
    }
    const { compare } = testCase;
    // It keeps its position among the members, which decides between cases that share an id.
    if (compare) testCase.compare = {};
    const options = this.share(compare, compare && printJson(compare as Json));
    this.slots.push(this.spool.push([testCase, this.share(spooling.locate), spooling.key, options]));
  }

  rename(position: number, id: string): void {
    const slot = this.slots[position];
    if (typeof slot === "object") slot.id = id;
    this.ids[position] = id;
  }

  /** From now on each case has the suite's kind and options where it has none of its own. */
  useDefaults(defaults: Pick<Settings, "kind" | "compare">): void {
    this.defaults = defaults;
    for (const slot of this.slots) if (typeof slot === "object") this.fillIn(slot);
  }

  /** From now on each case that has `covers` has been through `cite`, which changes it in place. */
  useCitations(cite: (testCase: DraftCase) => void): void {
    this.cite = cite;
    for (const slot of this.slots) if (typeof slot === "object" && slot.covers) cite(slot);
  }

  /** All but the plain cases, which need not be read again to be checked. */
  toCheck(): List<Case> {
    return itemsAt(this, this.unchecked);
  }

  /** Brings every case into memory, for work that comes back to them often or knows them by identity. */
  hold(): void {
    for (let position = 0; position < this.length; position++) {
      watchHeap();
      this.slots[position] = this.caseAt(position);
    }
  }

  private caseAt(position: number): DraftCase {
    const slot = this.slots[position] as DraftCase | number;
    if (typeof slot === "object") return slot;
    const [testCase, locate, key, compare] = this.spool.at(slot) as SpooledCase;
    testCase.id = this.ids[position] as string;
    if (testCase.compare) testCase.compare = this.shared[compare] as CompareOptions;
    testCase.place = (part) => (this.shared[locate] as Locate)(key, part);
    this.fillIn(testCase);
    if (testCase.covers) this.cite?.(testCase);
    return testCase;
  }

  private fillIn(testCase: DraftCase): void {
    const { kind, compare } = this.defaults;
    if (kind !== undefined) testCase.kind ??= kind;
    if (compare) testCase.compare = testCase.compare ? { ...compare, ...testCase.compare } : compare;
  }

  private share(value: unknown, key: unknown = value): number {
    if (!this.sharedIndexes.has(key)) this.sharedIndexes.set(key, this.shared.push(value) - 1);
    return this.sharedIndexes.get(key) as number;
  }
}

/** Finds a suite's cases by id. */
export interface CaseIndex {
  readonly size: number;
  has(id: string): boolean;
  get(id: string): Case | undefined;
  /** In the suite's order. */
  keys(): IterableIterator<string>;
  positionOf(id: string): number | undefined;
}

/** `repeated` is called with a case that has the id of an earlier one. `positions` may already have the first cases. */
export function indexOf(
  cases: CaseList,
  repeated?: (later: Case, earlier: Case) => never,
  positions: Map<string, number> = new Map(),
): CaseIndex {
  const { ids } = cases;
  for (let position = positions.size; position < cases.length; position++) {
    watchHeap();
    const id = ids[position] as string;
    if (positions.set(id, position).size <= position)
      repeated?.(cases.at(position) as Case, cases.at(ids.indexOf(id)) as Case);
  }
  let last = 0;
  // Cases are mostly asked for in order, and a look-up in a large map misses the processor's cache.
  const positionOf = (id: string): number | undefined => {
    if (ids[last] === id) return last;
    const position = ids[last + 1] === id ? last + 1 : positions.get(id);
    last = position ?? last;
    return position;
  };
  return {
    size: cases.length,
    has: (id) => positions.has(id),
    get: (id) => cases.at(positionOf(id) ?? -1),
    keys: () => ids.values(),
    positionOf,
  };
}
