// Writes arguments as JSON. An object of the library is written as the calls that made it what it is.
import { inspect } from "node:util";
import { makerIn } from "../adapter/captured/kinds-of.ts";
import { isPlain } from "../adapter/captured/library.ts";
import { sourceOfFunction } from "../adapter/captured/parameters.ts";
import { mapMembers, scalarTag, tagged, tagOf, typeNameOf } from "../adapter/captured/tags.ts";

/** Each input repeats the calls that led to its objects, so without a limit a loop in a test would give quadratic output. */
const MAX_STEPS = 100;
const MAX_DEPTH = 200;
const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null, customInspect: false, breakLength: Infinity };

/** A call cannot be written down. The message says why, and is the same for all calls with that cause. */
export class Uncapturable extends Error {}

export interface ObjectOrigin {
  readonly value: object;
  written: { readonly after?: readonly object[] };
  steps: number;
  state: string;
  /** Why `written` no longer describes the object. */
  lost?: string;
}

const stateOf = (value: object): string => inspect(value, WHOLE);
const isInstance = (value: unknown): value is object => typeNameOf(value) === "Object" && !isPlain(value);

/** Private fields and closures do not show in an object's state. */
function hidesState(value: object): boolean {
  for (let type = value.constructor; type?.prototype; type = Object.getPrototypeOf(type)) {
    if (/\.#|__private|_classPrivate/.test(sourceOfFunction(type))) return true;
  }
  return Object.keys(value).length === 0;
}

export class Origins {
  private readonly known = new WeakMap<object, ObjectOrigin>();

  /** A copy that JSON can hold. The origins of the objects in it are added to `used`. */
  write(value: unknown, used: ObjectOrigin[], depth = 0): unknown {
    if (depth > MAX_DEPTH) throw new Uncapturable("an argument contains itself, or nests too deeply");
    const inner = (item: unknown): unknown => this.write(item, used, depth + 1);
    const tag = scalarTag(value);
    if (tag) return tag;
    if (value === undefined) return tagged("undefined", null);
    if (typeof value === "bigint") return tagged("bigint", String(value));
    if (value === null || ["string", "number", "boolean"].includes(typeof value)) return value;
    const origin = this.known.get(value as object);
    if (origin) return this.use(origin, used);
    if (Array.isArray(value)) return Array.from(value, inner);
    const type = typeNameOf(value);
    if (type === "Set") return tagged("set", Array.from(value as Set<unknown>, inner));
    if (type === "Map") return tagged("map", Array.from(value as Map<unknown, unknown>, inner));
    if (isInstance(value)) throw new Uncapturable(`no captured call returned its ${value.constructor?.name}`);
    if (!isPlain(value)) throw new Uncapturable(`JSON cannot hold an argument of type ${type}`);
    // To read a getter would run code of the tests.
    if (Object.values(Object.getOwnPropertyDescriptors(value)).some(({ get }) => get)) {
      throw new Uncapturable("an argument has a getter");
    }
    const members = mapMembers(value, inner);
    return tagOf(members) || makerIn(members) !== undefined ? tagged("object", members) : members;
  }

  private use(origin: ObjectOrigin, used: ObjectOrigin[]): object {
    if (stateOf(origin.value) !== origin.state)
      origin.lost ??= "was changed, and not by a captured call of its own methods";
    if (origin.lost) throw new Uncapturable(`its ${origin.value.constructor?.name} ${origin.lost}`);
    used.push(origin);
    return origin.written;
  }

  noteMade(value: unknown, kind: string, named: object, used: readonly ObjectOrigin[]): ObjectOrigin | undefined {
    if (!isInstance(value) || this.known.has(value)) return undefined;
    const origin = { value, written: { [`$${kind}`]: named }, steps: 0, state: stateOf(value) };
    this.known.set(value, origin);
    countStep(origin, used);
    return origin;
  }

  /**
   * After a call. `step` is that call, if it was to a method that may change its object, the first of `used`. A change
   * to any other object is taken for a cache: if it matters, a later call gives another answer without its tests.
   */
  noteChanges(used: readonly ObjectOrigin[], step: object | undefined): void {
    for (const [at, origin] of used.entries()) {
      const state = stateOf(origin.value);
      if (at === 0 && step && (state !== origin.state || hidesState(origin.value))) {
        origin.written = { ...origin.written, after: [...(origin.written.after ?? []), step] };
        countStep(origin, used);
      }
      origin.state = state;
    }
  }
}

function countStep(origin: ObjectOrigin, used: readonly ObjectOrigin[]): void {
  origin.steps = used.reduce((sum, { steps }) => sum + steps, 1);
  if (origin.steps > MAX_STEPS) origin.lost = `took more than ${MAX_STEPS} calls to make`;
}
