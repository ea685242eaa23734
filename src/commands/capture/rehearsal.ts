// Finds the captured calls that cannot be cases: those whose answers are not a matter of their input alone.
import { groupBy } from "../../group-by.ts";
import { sha256 } from "../../json/digest.ts";

export interface CapturedCall {
  readonly kind: string;
  readonly line: string;
}

/** It is empty if the call hung or ended the process, or if its setup failed. */
export interface CallOutcome {
  /** A digest. */
  readonly answer?: string | undefined;
  readonly effect?: string | undefined;
  /** Whether the answer holds a list or a set. */
  readonly hasCollection?: boolean | undefined;
}

/** After `setter`, `reader` no longer gives `answer`. */
export interface Disturbance {
  readonly setter: CapturedCall;
  readonly reader: CapturedCall;
  readonly answer: string | undefined;
}

/** Makes calls without their tests. */
export interface Trials {
  /** About how many processes may be started to ask each call alone. */
  readonly processes: number;
  /** The outcome of each call, made in order in one fresh process. The list ends early if the process does. */
  tryCalls(calls: readonly CapturedCall[]): Promise<CallOutcome[]>;
}

const UNSTEADY = "its answer changes from one run to the next";
export const DISTURBS = "it changes what later calls answer";
/** Each search for a call that disturbs another takes many processes, so after this many its whole kind goes. */
const MAX_SEARCHES = 3;
/** Where one input of a kind answers by chance, the others may have agreed by luck, so they are asked many times. */
const DOUBTED_ROUNDS = [2, 8, 32, 128];
const DOUBTED_MS = 10_000;
const MAX_PROBES = 1000;

export const forEffect = (effect: string): string => `it has side effects: on some input it ${effect}`;

export class Rehearsal {
  /** What each call that is still kept answered alone. */
  readonly kept = new Map<CapturedCall, string | undefined>();
  /** Why each other call must be left out. */
  readonly leftOut = new Map<CapturedCall, string>();
  /** An example for each kind that changes what later calls answer. */
  readonly disturbances = new Map<string, Disturbance>();
  readonly kindsWithCollections = new Set<string>();
  private readonly trials: Trials;
  private readonly searches = new Map<string, number>();

  constructor(trials: Trials) {
    this.trials = trials;
  }

  /** The calls are in the tests' order. */
  async sift(calls: readonly CapturedCall[]): Promise<void> {
    for (const call of calls) this.kept.set(call, undefined);
    for await (const [call, { answer, effect, hasCollection }] of this.alone(calls)) {
      if (hasCollection) this.kindsWithCollections.add(call.kind);
      if (effect !== undefined) this.dropKind(call.kind, forEffect(effect));
      else if (answer === undefined) this.drop(call, "without its tests it hangs, or ends the process");
      else if (this.kept.has(call)) this.kept.set(call, answer);
    }
    const byKind = sortedByText(calls, ({ kind }) => kind);
    // A call may disturb itself, and `run --repeat` and `compare` make it more than once.
    const twice = byKind.flatMap((call) => [call, call]);
    const shuffled = sortedByText(calls, ({ kind, line }) => sha256(kind + line));
    const orders = [calls, twice, byKind.toReversed(), shuffled, probed(calls.filter((call) => this.kept.has(call)))];
    // A call that is dropped may have been undoing what another did, so all the orders are tried again.
    for (let at = 0; at < orders.length; ) {
      at = (await this.holdsIn((orders[at] as CapturedCall[]).filter((call) => this.kept.has(call)))) ? at + 1 : 0;
    }
    const doubted = Array.from(this.leftOut).flatMap(([{ kind }, why]) => (why === UNSTEADY ? kind : []));
    for (const kind of new Set(doubted)) await this.dropLucky(kind);
  }

  private async dropLucky(kind: string): Promise<void> {
    const end = performance.now() + DOUBTED_MS;
    for (const rounds of DOUBTED_ROUNDS) {
      const order = Array<CapturedCall[]>(rounds).fill(this.keptOf(kind)).flat();
      if (order.length === 0 || performance.now() > end) return;
      for (const at of await this.wrongPlaces(order)) this.drop(order[at] as CapturedCall, UNSTEADY);
    }
  }

  /** If there are too many calls for a process each, some of one kind share one. */
  private async *alone(calls: readonly CapturedCall[]): AsyncGenerator<[CapturedCall, CallOutcome]> {
    const size = Math.ceil(calls.length / this.trials.processes);
    for (const waiting of groupBy(calls, ({ kind }) => kind).values()) {
      for (let at = 0; this.kept.has(waiting[at] as CapturedCall); ) {
        for (const outcome of await this.trials.tryCalls(waiting.slice(at, at + size)))
          yield [waiting[at++] as CapturedCall, outcome];
      }
    }
  }

  /** Where a call does not answer as it did alone. */
  private async wrongPlaces(order: readonly CapturedCall[]): Promise<number[]> {
    const outcomes = order.length > 0 ? await this.trials.tryCalls(order) : [];
    return outcomes.flatMap(({ answer }, at) => (answer === this.kept.get(order[at] as CapturedCall) ? [] : at));
  }

  /** Whether each call answers as it did alone. If not, at least one is dropped. */
  private async holdsIn(order: readonly CapturedCall[]): Promise<boolean> {
    const places = await this.wrongPlaces(order);
    const wrong = [...new Set(places.map((at) => order[at] as CapturedCall))];
    const [first] = wrong;
    if (first === undefined) return true;
    const unsteady: CapturedCall[] = [];
    for await (const [call, { answer }] of this.alone(wrong)) if (answer !== this.kept.get(call)) unsteady.push(call);
    for (const call of unsteady) this.drop(call, UNSTEADY);
    if (unsteady.length > 0) return false;
    const culprit = await this.culpritFor(first, order.slice(0, places[0]));
    if (culprit) this.disturbances.set(culprit.kind, { setter: culprit, reader: first, answer: this.kept.get(first) });
    const [call, why] = culprit ? [culprit, DISTURBS] : [first, UNSTEADY];
    this.drop(call, why);
    const searches = (this.searches.get(call.kind) ?? 0) + 1;
    this.searches.set(call.kind, searches);
    if (searches >= MAX_SEARCHES) this.dropKind(call.kind, why);
    return false;
  }

  /** The earlier call after which this one answers otherwise. Undefined if that is chance. */
  private async culpritFor(call: CapturedCall, earlier: readonly CapturedCall[]): Promise<CapturedCall | undefined> {
    const differsAfter = async (count: number): Promise<boolean> =>
      (await this.trials.tryCalls([...earlier.slice(0, count), call])).at(-1)?.answer !== this.kept.get(call);
    let [low, high] = [0, earlier.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      [low, high] = (await differsAfter(middle)) ? [low, middle] : [middle, high];
    }
    for (let round = 0; round < 4; round++) {
      if (high === low || !(await differsAfter(high)) || (await differsAfter(low))) return undefined;
    }
    return earlier[low];
  }

  private keptOf = (kind: string): CapturedCall[] => [...this.kept.keys()].filter((call) => call.kind === kind);

  private drop(call: CapturedCall, why: string): void {
    if (this.kept.delete(call)) this.leftOut.set(call, why);
  }

  private dropKind(kind: string, why: string): void {
    for (const call of this.keptOf(kind)) this.drop(call, why);
  }
}

/** Calls that are each followed by one of every other kind. Among few calls, a shuffle may put no reader after a setter. */
function probed(calls: readonly CapturedCall[]): CapturedCall[] {
  const kinds = [...groupBy(calls, ({ kind }) => kind).values()];
  return kinds.flatMap((own) =>
    own
      .slice(0, MAX_PROBES / kinds.length ** 2)
      .flatMap((call, at) => [
        call,
        ...kinds.flatMap((other) => (other === own ? [] : (other[at % other.length] as CapturedCall))),
      ]),
  );
}

/** An input with further members, whose values are JSON text. */
export function withMembers(line: string, members: Readonly<Record<string, string>>): string {
  const added = Object.entries(members).map(([name, text]) => `"${name}":${text}`);
  return `${line.slice(0, -1)}${line === "{}" ? "" : ","}${added.join()}}`;
}

export const sortedByText = <Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] =>
  items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
