// Notes a call that comes from outside the library: its input, what it did and what it gave.
import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, normalize, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { isPromise } from "node:util/types";
import { type Observer, observations } from "../adapter/captured/effects.ts";
import type { LibraryMember } from "../adapter/captured/library.ts";
import { nameArguments } from "../adapter/captured/parameters.ts";
import { isIterator, resultAsData } from "../adapter/captured/results.ts";
import { printJson, toJson } from "../json/index.ts";
import { digestOfError, digestOfResult } from "./digest.ts";
import { type ObjectOrigin, Origins, Uncapturable } from "./origins.ts";
import type { LoggedCall, WatchPlan } from "./plan.ts";

/** JavaScript calls these to look at an object, so what they store in it is a cache. */
const LOOKS = /\.(?:toString|toJSON|valueOf)$/;
const IGNORING: Observer = { acts() {} };

export interface WatchedCall {
  readonly kind: string;
  readonly role: LibraryMember["role"];
  readonly self: unknown;
  readonly args: readonly unknown[];
  /** Why it cannot be a case, whatever its arguments. */
  readonly unfit?: string | undefined;
}

/** How many pieces of the library's work are on the stack. */
let depth = 0;

function runUnder<Result>(observer: Observer, work: () => Result): Result {
  depth++;
  try {
    return observations().run(observer, work);
  } finally {
    depth--;
  }
}

/** Does work that is the library's own, such as loading it. What it calls on its way is not part of what a port must do. */
export const asLibrary = <Result>(work: () => Result): Result => runUnder(IGNORING, work);

/** The file of the code that called into this hook, which is one file once it is built. */
function findCaller(): string {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_: Error, sites: unknown) => sites, stackTraceLimit: 10 });
  const files = (new Error().stack as unknown as NodeJS.CallSite[]).map((site) => site.getFileName());
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const name = files.find((file) => file && file !== files[0]) ?? "";
  return normalize(name.startsWith("file:") ? fileURLToPath(name) : name);
}

export class CallWatcher {
  private readonly plan: WatchPlan;
  private readonly log: (call: LoggedCall) => void;
  private readonly origins: Origins;
  private readonly temporary = [tmpdir(), realpathSync(tmpdir())].map((folder) => folder + sep);
  private readonly projectFolders: readonly string[];

  constructor(plan: WatchPlan, log: (call: LoggedCall) => void) {
    this.plan = plan;
    this.log = log;
    this.origins = new Origins();
    this.projectFolders = [process.cwd(), dirname(plan.entry)].map((folder) => folder + sep);
  }

  watch(call: WatchedCall, run: () => unknown): unknown {
    // All that follows a callback descends from the call that was given it, even a runner's later tests.
    if (depth > 0 || (observations().getStore() && Object.hasOwn(this.plan.files, findCaller()))) return run();
    const { kind, role } = call;
    const used: ObjectOrigin[] = [];
    let named: Record<string, unknown>;
    let line: string;
    try {
      named = this.argumentsOf(call, used);
      line = printJson(toJson(named));
    } catch (error) {
      this.log({ kind, why: error instanceof Uncapturable ? error.message : "an argument cannot be read" });
      return asLibrary(run);
    }
    const seen: { why?: string; effect?: string } = {};
    const observer: Observer = {
      acts(effect) {
        seen.effect ??= effect;
      },
      reads: (path) => {
        if (this.isOfTests(resolve(path))) seen.why ??= "it read a file that the tests had set up";
      },
    };
    const failed = (error: unknown): void => this.log({ kind, line, ...seen, answer: digestOfError(error) });
    const gave = (result: unknown, isAwaited: boolean): void => {
      const answer = asLibrary(() => answerOf(result));
      const { self: _, ...others } = named;
      this.origins.noteChanges(used, role === "method" && !LOOKS.test(kind) ? { [kind]: others } : undefined);
      const made = this.origins.noteMade(result, kind, named, used);
      if (made && isAwaited) made.lost = "came from an asynchronous call";
      for (const origin of seen.why || seen.effect ? [...used, made] : []) {
        if (origin) origin.lost = "went through a call that had mocks or side effects";
      }
      this.log({ kind, line, ...seen, answer });
    };
    let result: unknown;
    try {
      result = runUnder(observer, run);
    } catch (error) {
      failed(error);
      throw error;
    }
    if (isPromise(result)) result.then((value) => gave(value, true), failed);
    else gave(result, false);
    return result;
  }

  private argumentsOf({ kind, role, self, args, unfit }: WatchedCall, used: ObjectOrigin[]): Record<string, unknown> {
    if (unfit) throw new Uncapturable(unfit);
    const named = nameArguments(this.plan.parameters[kind] ?? [], args);
    if (role === "method" || role === "getter") {
      if (named.some(([name]) => name === "self")) throw new Uncapturable("it has a parameter named self");
      named.unshift(["self", self]);
    }
    return Object.fromEntries(named.map(([name, value]) => [name, this.origins.write(value, used)]));
  }

  private isOfTests(path: string): boolean {
    const isIn = (folder: string): boolean => path.startsWith(folder);
    return this.temporary.some(isIn) && !this.projectFolders.some(isIn) && !path.includes("node_modules");
  }
}

/** Undefined if it cannot be known without changing what the test gets. */
function answerOf(result: unknown): string | undefined {
  if (typeof (result as PromiseLike<unknown> | undefined)?.then === "function") return undefined;
  try {
    return digestOfResult(resultAsData(result, copyOf));
  } catch {
    return undefined;
  }
}

function copyOf<Part extends object>(part: Part): Part {
  if (isIterator(part)) throw new Uncapturable("to read an iterator would take its items from the test");
  return Object.create(Object.getPrototypeOf(part), Object.getOwnPropertyDescriptors(part));
}
