// A call such as `activate("de")` cannot be a case, since it would change the answers of the cases after it. The calls
// that the tests made under it carry it instead, with the call that changes the setting back.
import { SETUP, TEARDOWN } from "../../adapter/captured/conditions.ts";
import type { SeenCalls } from "./captured.ts";
import { type CapturedCall, DISTURBS, type Disturbance, Rehearsal, type Trials, withMembers } from "./rehearsal.ts";

/** Each input repeats its setup, so without a limit a loop in a test would give quadratic output. */
const MAX_SETUP = 20;

/** Calls of the tests, with the call that was made again for them, if one was. */
export interface Rehearsed extends SeenCalls {
  readonly call?: CapturedCall | undefined;
}

/** For each kind that changes a setting, the calls that change it back. The first is the one that inputs get. */
type Resets = ReadonlyMap<string, readonly CapturedCall[]>;

/** A call that a test made while settings were changed. */
interface Placed {
  /** Its position among the calls that were seen. */
  readonly at: number;
  readonly call: CapturedCall;
  readonly setup: readonly CapturedCall[];
}

/**
 * Gives calls the settings that they ran under. `orders` has each process's calls, as positions in `seen`.
 * It changes nothing unless the calls still give the same answers in any order.
 */
export async function carrySettings(
  seen: readonly Rehearsed[],
  orders: readonly (readonly number[])[],
  first: Rehearsal,
  trials: Trials,
): Promise<readonly SeenCalls[]> {
  const resets = new Map<string, CapturedCall[]>();
  for (const [kind, disturbance] of first.disturbances) {
    const found = await findResets(disturbance, first, trials);
    if (found.length > 0) resets.set(kind, found);
  }
  const distinct = new Map<string, CapturedCall>();
  const placed = orders
    .flatMap((order) => [...placeCalls(seen, order, resets, first)])
    .map(({ at, call: { kind, line: bare }, setup }) => {
      const teardown = [...new Set(setup.map(({ kind }) => resets.get(kind)?.[0] as CapturedCall))].reverse();
      const line = withMembers(bare, { [SETUP]: listOf(setup), [TEARDOWN]: listOf(teardown) });
      const call = distinct.get(kind + line) ?? { kind, line };
      distinct.set(kind + line, call);
      return { at, call, carried: [...setup, ...teardown] };
    });
  if (placed.length === 0) return seen;
  const second = new Rehearsal(trials);
  await second.sift([...distinct.values(), ...first.kept.keys()]);
  if (second.leftOut.size > 0) return seen;

  const moved = placed.filter(({ at, call }) => [undefined, second.kept.get(call)].includes(seen[at]?.answer));
  const carried = new Set(moved.flatMap((each) => each.carried));
  const rest = seen.map((each) =>
    each.why === DISTURBS && carried.has(each.call as CapturedCall)
      ? { kind: each.kind, calls: each.calls }
      : { ...each },
  );
  for (const { at } of moved) (rest[at] as { calls: number }).calls--;
  return [...rest.filter(({ calls }) => calls > 0), ...moved.map(({ call }) => ({ ...call, calls: 1 }))];
}

async function findResets(
  { setter, reader, answer }: Disturbance,
  first: Rehearsal,
  trials: Trials,
): Promise<CapturedCall[]> {
  const setters = Array.from(first.leftOut).flatMap(([call, why]) => (why === DISTURBS ? call : []));
  const candidates = [...first.kept.keys(), ...setters];
  const outcomes = await trials.tryCalls(candidates.flatMap((call) => [setter, call, reader]));
  const found = candidates.filter((_, at) => outcomes[3 * at + 2]?.answer === answer);
  // Another value of the setting may happen to give this one reader its usual answer.
  return found.filter((call, at) => at === 0 || first.kept.has(call));
}

function* placeCalls(
  seen: readonly Rehearsed[],
  order: readonly number[],
  resets: Resets,
  first: Rehearsal,
): Generator<Placed> {
  let setup: CapturedCall[] = [];
  for (const at of order) {
    const { kind, call } = seen[at] as Rehearsed;
    const left = setup.filter((each) => !resets.get(each.kind)?.includes(call as CapturedCall));
    if (left.length < setup.length || resets.get(kind)?.includes(call as CapturedCall)) setup = left;
    else if (resets.has(kind)) {
      // After a call that cannot be made again, the settings are unknown.
      const isKnown = call && (first.kept.has(call) || first.leftOut.get(call) === DISTURBS);
      setup = isKnown ? [...setup.slice(-MAX_SETUP), call] : [];
    } else if (call && first.kept.has(call) && setup.length > 0 && setup.length <= MAX_SETUP) yield { at, call, setup };
  }
}

const listOf = (calls: readonly CapturedCall[]): string =>
  `[${calls.map(({ kind, line }) => `{${JSON.stringify(kind)}:${line}}`).join()}]`;
