// Stands between the tests and the library in each way of loading a module: `require`, `import`, and the test runners
// that compile modules themselves, as Vitest and Jest do.
import Module, { register, syncBuiltinESMExports } from "node:module";
import { normalize } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isPromise } from "node:util/types";
import vm from "node:vm";
import { type Callable, parametersOf } from "../adapter/captured/parameters.ts";
import { FACADE_GLOBAL, type WatchPlan } from "./plan.ts";
import { asLibrary } from "./watcher.ts";
import type { Wrappers } from "./wrappers.ts";

/** The parameters through which a compiled module loads others. */
const LOADS = /^(?:require|jitiImport|__vite_ssr_(?:dynamic_)?import__)$/;

function intercept<Holder extends object>(holder: Holder, name: string, traps: ProxyHandler<Callable>): void {
  Reflect.set(holder, name, new Proxy(Reflect.get(holder, name) as Callable, traps));
}

export function hookRequire({ files }: WatchPlan, wrappers: Wrappers): void {
  intercept(Module.prototype, "load", {
    apply(load, module: Module, [file]) {
      if (!Object.hasOwn(files, file)) return load.call(module, file);
      asLibrary(() => load.call(module, file));
      wrappers.register(file, module.exports);
    },
  });
  intercept(Module.prototype, "require", {
    apply(require, module: Module | undefined, args) {
      const exports = Reflect.apply(require, module, args);
      return Object.hasOwn(files, module?.filename ?? "") ? exports : wrappers.view(exports);
    },
  });
}

export function hookImport(plan: WatchPlan, wrappers: Wrappers, hooksFile: string): void {
  Reflect.set(globalThis, FACADE_GLOBAL, wrappers);
  register(pathToFileURL(hooksFile), { data: plan });
}

export function hookCompilers({ files }: WatchPlan, wrappers: Wrappers): void {
  /** A runner wraps a module's code in a function, whose parameters tell what each argument is. */
  const adopt = (compiled: unknown, options: unknown): unknown => {
    const name = typeof options === "string" ? options : (options as vm.ScriptOptions | undefined)?.filename;
    if (typeof compiled !== "function" || name === undefined) return compiled;
    const file = normalize(name.startsWith("file:") ? fileURLToPath(name) : name);
    const parameters = parametersOf(compiled);
    if (!parameters.some((each) => LOADS.test(each))) return compiled;
    const runTests = (self: unknown, args: unknown[]): unknown =>
      Reflect.apply(
        compiled,
        self,
        args.map((each, at) => (LOADS.test(parameters[at] ?? "") ? viewing(each) : each)),
      );
    const runLibrary = (self: unknown, args: unknown[]): unknown => {
      const given = (parameter: string): unknown => args[parameters.indexOf(parameter)];
      const exports = (): object => given("__vite_ssr_exports__") ?? (given("module") as Module).exports;
      return after(
        asLibrary(() => Reflect.apply(compiled, self, args)),
        () => wrappers.register(file, exports()),
      );
    };
    return new Proxy(compiled, {
      apply: (_, self, args) => (Object.hasOwn(files, file) ? runLibrary : runTests)(self, args),
    });
  };
  const viewing = (load: unknown): unknown =>
    typeof load === "function"
      ? new Proxy(load, { apply: (_, self, args) => after(Reflect.apply(load, self, args), wrappers.view) })
      : load;

  for (const [name, at] of [
    ["runInThisContext", 1],
    ["runInContext", 2],
    ["compileFunction", 2],
  ] as const) {
    intercept(vm, name, { apply: (run, self, args) => adopt(Reflect.apply(run, self, args), args[at]) });
  }
  // Jest 29 runs a script that gives an object with that function in it.
  intercept(vm, "Script", {
    construct(type, args, newType) {
      const script = Reflect.construct(type, args, newType);
      intercept(script, "runInContext", {
        apply(run, self, runArgs) {
          const made = Reflect.apply(run, self, runArgs);
          if (made?.["Object.<anonymous>"]) made["Object.<anonymous>"] = adopt(made["Object.<anonymous>"], args[1]);
          return made;
        },
      });
      return script;
    },
  });
  syncBuiltinESMExports();
}

const after = (value: unknown, next: (value: unknown) => unknown): unknown =>
  isPromise(value) ? value.then(next) : next(value);
