// Handlers for the inputs that `invigil capture` writes.
import { isArray, isNumber, isObject, type Json, type JsonObject, printJson } from "../../json/index.ts";
import type { Handler } from "../handler.ts";
import { isThenable } from "../refuses.ts";
import { frozenAt } from "./clock.ts";
import { NOW, SETS, SETUP, TEARDOWN } from "./conditions.ts";
import { observations } from "./effects.ts";
import { BadInput, FailedSetting, SideEffect } from "./faults.ts";
import { type Member, membersOf } from "./library.ts";
import { type Callable, parametersOf, placeArguments } from "./parameters.ts";
import { resultAsData } from "./results.ts";
import { mapMembers, readTag, tagOf } from "./tags.ts";

/**
 * A handler for each public function, constructor, method and getter of a module, for `serve`. An input holds the
 * arguments by name, as `invigil capture` writes them. A call is stopped before any side effect, since an input may come
 * from a test that had mocks, or be one that `compare` or `mutate` made up.
 * `functions` adds or replaces kinds, for a port whose names or parameters differ from the original's.
 */
export function kindsOf(
  module: object,
  // biome-ignore lint/suspicious/noExplicitAny: the adapter's author knows the parameters' types
  functions: Readonly<Record<string, (...args: any[]) => unknown>> = {},
): Record<string, Handler> {
  if (Object(module) !== module || isThenable(module)) {
    throw new TypeError('kindsOf() takes a module, as from: import * as library from "./library.js"');
  }
  if (process.versions.bun || process.versions.deno) throw new Error("kindsOf() needs Node.js to stop side effects");
  const members = membersOf(module);
  for (const [name, callable] of Object.entries(functions)) {
    members.set(name, { role: "function", holder: functions, name, callable });
  }
  const { call, callEach, reviveAll } = replayer(members);
  const applySettings = (calls: Json | undefined): void => {
    try {
      callEach(calls);
    } catch (error) {
      throw new FailedSetting(error);
    }
  };
  const handle = (kind: string, input: Json): unknown => {
    const { [NOW]: now = null, [SETS]: _, [SETUP]: setup, [TEARDOWN]: teardown, ...named } = argumentsIn(input);
    return frozenAt(reviveAll({ now }).now ?? undefined, () => {
      try {
        applySettings(setup);
        const result = call(kind, reviveAll(named));
        return isThenable(result) ? Promise.resolve(result).then((value) => resultAsData(value)) : resultAsData(result);
      } finally {
        applySettings(teardown);
      }
    });
  };
  return Object.fromEntries(Array.from(members.keys(), (kind) => [kind, (input) => guard(() => handle(kind, input))]));
}

/** The kind that makes the object which an input's part stands for, if it stands for one. */
export function makerIn(value: object, kinds: { has(kind: string): boolean }): string | undefined {
  const [key, another] = Object.keys(value).filter((name) => name !== "after");
  return key?.startsWith("$") && another === undefined && kinds.has(key.slice(1)) ? key.slice(1) : undefined;
}

function replayer(members: ReadonlyMap<string, Member>) {
  const parameters = new Map<Callable, string[]>();

  function call(kind: string, named: Record<string, unknown>): unknown {
    const { role, holder, callable } = members.get(kind) as Member;
    const names = parameters.get(callable) ?? parametersOf(callable);
    parameters.set(callable, names);
    if (role === "constructor") return Reflect.construct(callable, placeArguments(kind, names, named));
    if (role === "function" || role === "static")
      return Reflect.apply(callable, holder, placeArguments(kind, names, named));
    const { self, ...others } = named;
    if (!Object.prototype.isPrototypeOf.call(holder, self as object)) {
      throw new BadInput("self is not an instance of its class", kind);
    }
    return Reflect.apply(callable, self, placeArguments(kind, names, others));
  }

  /** Each call is written as `{ KIND: ARGUMENTS }`. */
  function callEach(calls: Json | undefined, more: { self?: unknown } = {}): void {
    for (const step of [calls ?? []].flat() as Json[]) {
      const [kind = "", named] = (isObject(step) && Object.entries(step)[0]) || [];
      if (!members.has(kind)) throw new BadInput(`${printJson(step).slice(0, 60)} is not a call of the library`);
      call(kind, { ...reviveAll(named), ...more });
    }
  }

  const reviveAll = (named: Json | undefined): Record<string, unknown> => mapMembers(argumentsIn(named), revive);

  function revive(value: Json): unknown {
    if (isNumber(value)) return Number(value);
    if (isArray(value)) return value.map(revive);
    if (!isObject(value)) return value;
    const tag = tagOf(value);
    if (tag) return readTag(...tag, revive);
    const maker = makerIn(value, members);
    if (maker === undefined) return reviveAll(value);
    const self = call(maker, reviveAll(value[`$${maker}`]));
    callEach(value.after, { self });
    return self;
  }

  return { call, callEach, reviveAll };
}

function argumentsIn(input: Json | undefined): JsonObject {
  if (isObject(input)) return input;
  throw new BadInput("the arguments of a call must be an object, with a member for each");
}

/** Stops the work at each side effect. That is its outcome, even if the library catches the error. */
function guard(work: () => unknown): unknown {
  let stopped: SideEffect | undefined;
  const acts = (effect: string): never => {
    stopped ??= new SideEffect(effect);
    throw stopped;
  };
  const check = (): void => {
    if (stopped) throw stopped;
  };
  let result: unknown;
  try {
    result = observations().run({ acts }, work);
  } catch (error) {
    throw stopped ?? error;
  }
  if (result instanceof Promise) return result.finally(check);
  check();
  return result;
}
