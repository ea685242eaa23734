// The tests get a view of the library's exports, in which each function is watched. The library keeps its own, so
// that its comparisons of classes hold. Only the methods of a class are replaced where they are.
import { exportsOf, isClass, type LibraryMember, membersOfClass } from "../adapter/captured/library.ts";
import type { Callable } from "../adapter/captured/parameters.ts";
import type { WatchPlan } from "./plan.ts";
import type { CallWatcher } from "./watcher.ts";

const NOT_PUBLIC = "it was called for a class that is not a public one of the library";

export class Wrappers {
  private readonly plan: WatchPlan;
  private readonly watcher: CallWatcher;
  private readonly onUnwatched: (kind: string, why: string) => void;
  private readonly views = new WeakMap<object, object>();
  private readonly originals = new WeakMap<object, object>();

  constructor(plan: WatchPlan, watcher: CallWatcher, onUnwatched: (kind: string, why: string) => void) {
    this.plan = plan;
    this.watcher = watcher;
    this.onUnwatched = onUnwatched;
  }

  /** What the tests get in place of a value. */
  view = <Value>(value: Value): Value => (this.views.get(value as object) as Value | undefined) ?? value;

  /** Call it when one of the library's files has run. */
  register(file: string, exports: object): void {
    const kinds = this.plan.files[file]?.kinds ?? {};
    const found = exportsOf(exports).filter(
      ({ path, value }) => Object.hasOwn(kinds, path) && typeof value === "function",
    );
    for (const { path, value } of found) {
      if (this.isNew(value as Callable)) this.wrapFunction(kinds[path] as string, value as Callable);
    }
    for (const holder of found.flatMap(({ holders }) => holders)) if (this.isNew(holder)) this.addView(holder, {});
  }

  private isNew = (value: object): boolean => !this.views.has(value) && !this.originals.has(value);
  private originalOf = <Value>(value: Value): Value =>
    (this.originals.get(value as object) as Value | undefined) ?? value;

  private addView(original: object, traps: ProxyHandler<Callable>): void {
    // A proxy may not give another value than its target has for a member that is frozen.
    const target = typeof original === "object" && Object.isFrozen(original) ? { ...original } : original;
    const get = (_: object, name: PropertyKey): unknown => {
      const { writable, configurable } = Object.getOwnPropertyDescriptor(target, name) ?? {};
      const value = Reflect.get(original, name);
      return writable === false && !configurable ? value : this.view(value);
    };
    const view = new Proxy(target as Callable, { ...traps, get });
    this.views.set(original, view);
    this.originals.set(view, original);
  }

  private wrapFunction(kind: string, callable: Callable): void {
    const role = isClass(callable) ? "constructor" : "function";
    this.addView(callable, {
      apply: (_, self, args) =>
        this.watcher.watch({ kind, role, self, args }, () => Reflect.apply(callable, this.originalOf(self), args)),
      construct: (_, args, given) => {
        const type = this.originalOf(given);
        const unfit = type === callable ? undefined : NOT_PUBLIC;
        const call = { kind, role, self: undefined, args, unfit } as const;
        return this.watcher.watch(call, () => Reflect.construct(callable, args, type)) as object;
      },
    });
    if (role !== "constructor") return;
    for (const [name, member] of membersOfClass(callable)) {
      if (Object.hasOwn(this.plan.parameters, `${kind}.${name}`)) this.wrapMember(`${kind}.${name}`, member);
    }
  }

  /** An inherited member is wrapped in the public class, so that the kind goes by the class of the call. */
  private wrapMember(kind: string, { role, holder, name, callable }: LibraryMember): void {
    const wrapper = new Proxy(callable, {
      apply: (_, given, args) => {
        const self = this.originalOf(given);
        const unfit = role === "static" && self !== undefined && self !== holder ? NOT_PUBLIC : undefined;
        return this.watcher.watch({ kind, role, self, args, unfit }, () => Reflect.apply(callable, self, args));
      },
    });
    const descriptor = { ...descriptorOf(holder, name), [role === "getter" ? "get" : "value"]: wrapper };
    if (!Reflect.defineProperty(holder, name, descriptor)) this.onUnwatched(kind, "its class cannot be changed");
  }
}

const descriptorOf = (holder: object, name: string): PropertyDescriptor =>
  Object.getOwnPropertyDescriptor(holder, name) ?? descriptorOf(Object.getPrototypeOf(holder), name);
