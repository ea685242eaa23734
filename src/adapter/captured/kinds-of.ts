// Handlers for the inputs that `invigil capture` writes.
import { isArray, isNumber, isObject, type Json, type JsonObject, printJson } from "../../json/index.ts";
import type { Handler } from "../handler.ts";
import { isThenable } from "../refuses.ts";
import { frozenAt } from "./clock.ts";
import { NOW, SETUP, STRICT, TEARDOWN } from "./conditions.ts";
import { observations } from "./effects.ts";
import { BadInput, FailedSetting, Fault, SideEffect, Unbuilt } from "./faults.ts";
import { isPlain, type LibraryMember, membersOfModule } from "./library.ts";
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
  const members = membersOfModule(module);
  for (const [name, callable] of Object.entries(functions)) {
    members.set(name, { role: "function", holder: functions, name, callable });
  }
  const replayers = { strict: replayer(members, true), loose: replayer(members, false) };
  let isSetUp = false;
  const handle = (kind: string, input: Json): unknown => {
    if (isSetUp) throw new Fault("an earlier case's setup is still in force: its teardown failed, or cases overlap");
    const { [NOW]: now = null, [STRICT]: strict, [SETUP]: setup, [TEARDOWN]: teardown, ...named } = argumentsIn(input);
    const { call, readCalls, applySettings, reviveAll } = replayers[strict === undefined ? "loose" : "strict"];
    // Both are read first, so that a port which lacks the teardown does not keep the setting for later cases.
    const [before, after] = [readCalls(setup), readCalls(teardown)];
    const tearDown = (): void => {
      applySettings(after);
      if (after.length > 0) isSetUp = false;
    };
    return frozenAt(reviveAll({ now }).now ?? undefined, () => {
      let pending: Promise<unknown> | undefined;
      try {
        isSetUp = after.length > 0;
        applySettings(before);
        const result = call(kind, reviveAll(named));
        if (isThenable(result)) pending = Promise.resolve(result).then((value) => resultAsData(value));
        return pending?.finally(tearDown) ?? resultAsData(result);
      } finally {
        if (!pending) tearDown();
      }
    });
  };
  return Object.fromEntries(Array.from(members.keys(), (kind) => [kind, (input) => guard(() => handle(kind, input))]));
}

/** The kind that makes the object which an input's part stands for, if it has the form of one. */
export function makerIn(value: object): string | undefined {
  const [first, another] = Object.entries(value).filter(([name]) => name !== "after");
  return first?.[0].startsWith("$") && isPlain(first[1]) && !another ? first[0].slice(1) : undefined;
}

type Step = readonly [kind: string, named: Json | undefined];

function replayer(members: ReadonlyMap<string, LibraryMember>, strict: boolean) {
  const parameters = new Map<Callable, string[]>();

  function call(kind: string, named: Record<string, unknown>): unknown {
    const { role, holder, callable } = members.get(kind) as LibraryMember;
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
  const readCalls = (calls: Json | undefined): Step[] =>
    ([calls ?? []].flat() as Json[]).map((step) => {
      const [kind = "", named] = (isObject(step) && Object.entries(step)[0]) || [];
      if (!members.has(kind)) throw new BadInput(`${printJson(step).slice(0, 60)} is not a call of the library`);
      return [kind, named];
    });

  function applySettings(steps: readonly Step[]): void {
    try {
      for (const [kind, named] of steps) {
        const result = call(kind, reviveAll(named));
        if (!isThenable(result)) continue;
        result.then(undefined, () => {});
        throw new TypeError(`${kind} is asynchronous`);
      }
    } catch (error) {
      throw new FailedSetting(error);
    }
  }

  function build([kind, named]: Step, more: { self?: unknown } = {}): unknown {
    const args = { ...reviveAll(named), ...more };
    try {
      return call(kind, args);
    } catch (error) {
      throw strict ? new Unbuilt(kind, error) : error;
    }
  }

  const reviveAll = (named: Json | undefined): Record<string, unknown> => mapMembers(argumentsIn(named), revive);

  function revive(value: Json): unknown {
    if (isNumber(value)) return Number(value);
    if (isArray(value)) return value.map(revive);
    if (!isObject(value)) return value;
    const tag = tagOf(value);
    if (tag) return readTag(...tag, revive);
    const maker = makerIn(value);
    if (maker === undefined || !(strict || members.has(maker))) return reviveAll(value);
    if (!members.has(maker)) throw new BadInput(`there is no kind "${maker}" to build its object`);
    const self = build([maker, value[`$${maker}`]]);
    for (const step of readCalls(value.after)) build(step, { self });
    return self;
  }

  return { call, readCalls, applySettings, reviveAll };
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
