// Follows a call into its promises and timers, and tells its observer of each side effect before it happens.
import type { AsyncLocalStorage } from "node:async_hooks";
// Deno lacks some of its named exports, and every adapter loads this file.
import Module, { createRequire } from "node:module";
import { once } from "../../once.ts";
import type { Callable } from "./parameters.ts";

export const FILE = "writes or removes a file";
export const PROCESS = "starts or signals a process";
const NETWORK = "uses the network";
const DATABASE = "uses a database";
const THREAD = "starts or uses a thread";
export const LATER = "leaves work for later";
const NATIVE = "loads native code";

export interface Observer {
  /** It stops the effect by throwing. */
  acts(effect: string): void;
  reads?(path: string): void;
}

// Every adapter loads this file, and few need Node's modules for it.
const load = (name: string) => createRequire(process.execPath)(`node:${name}`);

/** Node.js warns as it loads an experimental module, which the library may never use. */
function loadQuietly(name: string) {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  const module = load(name);
  process.emitWarning = emitWarning;
  return module;
}

const FILE_CHANGES = `unlink rmdir rmSync mkdir mkdtemp rename link symlink copyFile cpSyncCopyDir cpSyncOverrideFile
  ftruncate chmod fchmod chown fchown lchown utimes futimes lutimes`;

/** Runs work under an observer. The first use puts the hooks in place, which do nothing outside such work. */
export const observations = once((): AsyncLocalStorage<Observer> => {
  const current: AsyncLocalStorage<Observer> = new (load("async_hooks").AsyncLocalStorage)();
  type Check = (observer: Observer, args: unknown[], self: { fd?: unknown }) => void;
  const before = (holder: Record<string, unknown>, names: string, check: string | Check): void => {
    for (const name of names.split(/\s+/).filter((each) => typeof holder[each] === "function")) {
      holder[name] = new Proxy(holder[name] as Callable, {
        apply(original, self, args) {
          const observer = current.getStore();
          if (observer) typeof check === "string" ? observer.acts(check) : check(observer, args, self);
          return Reflect.apply(original, self, args);
        },
      });
    }
  };
  const isOutput = (descriptor: unknown): boolean => descriptor === 1 || descriptor === 2;

  // A library may hold its own reference to `fs.rmSync`, so the hooks lie below it, where every route passes.
  const { binding } = process as unknown as { binding(name: string): Record<string, unknown> };
  const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, O_APPEND } = load("fs").constants;
  before(binding("fs"), FILE_CHANGES, FILE);
  before(binding("fs"), "open openFileHandle readFileUtf8", (observer, [path, flags]) => {
    if (Number(flags) & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC | O_APPEND)) observer.acts(FILE);
    else if (typeof path !== "number") observer.reads?.(String(path));
  });
  before(binding("fs"), "writeBuffer writeBuffers writeString writeFileUtf8", (observer, [descriptor]) => {
    if (!isOutput(descriptor)) observer.acts(FILE);
  });
  before(binding("spawn_sync"), "spawn", PROCESS);
  before(load("child_process").ChildProcess.prototype, "spawn kill", PROCESS);
  before(process as never, "_kill execve", PROCESS);
  before(process as never, "dlopen", NATIVE);
  const [net, dns] = [load("net"), load("dns")];
  before(net.Socket.prototype, "connect", NETWORK);
  before(net.Socket.prototype, "_writeGeneric", (observer, _, socket) => {
    if (!isOutput(socket.fd)) observer.acts(NETWORK);
  });
  before(net.Server.prototype, "listen", NETWORK);
  before(load("dgram").Socket.prototype, "bind connect send", NETWORK);
  for (const holder of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
    before(
      holder,
      Object.keys(holder)
        .filter((name) => /^(?:lookup|resolve|reverse)/.test(name))
        .join(" "),
      NETWORK,
    );
  }
  if (Module.isBuiltin("node:sqlite")) {
    const sqlite = loadQuietly("sqlite");
    const { DatabaseSync, StatementSync } = sqlite;
    // To open a database makes its file.
    sqlite.DatabaseSync = new Proxy(DatabaseSync, {
      construct(type, args, newType) {
        current.getStore()?.acts(DATABASE);
        return Reflect.construct(type, args, newType);
      },
    });
    before(DatabaseSync.prototype, "exec prepare", DATABASE);
    before(StatementSync.prototype, "run get all iterate", DATABASE);
  }
  // No hook reaches into a thread. A library may hold its own reference to `Worker`, whose first step is this one.
  const { Worker } = load("worker_threads");
  before(load("events"), "init", (observer, _, emitter) => {
    if (emitter instanceof Worker) observer.acts(THREAD);
  });
  before(Worker.prototype, "postMessage", THREAD);
  // Such a listener runs when the call is long over, and often removes files.
  process.on("newListener", (event) => {
    if (/^(?:exit|beforeExit|SIG\w+)$/.test(String(event))) current.getStore()?.acts(LATER);
  });
  Module.syncBuiltinESMExports();
  return current;
});
