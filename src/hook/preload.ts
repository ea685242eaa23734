// `invigil capture` has Node.js run this file first, in every process and thread of a library's tests.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { isMainThread, parentPort } from "node:worker_threads";
import { once } from "../once.ts";
import { hookCompilers, hookImport, hookRequire } from "./loaders.ts";
import { FOLDER_VARIABLE, PLAN_FILE, type WatchPlan } from "./plan.ts";
import { CallWatcher } from "./watcher.ts";
import { Wrappers } from "./wrappers.ts";

// The tests may replace these with mocks.
const { openSync, readFileSync, writeSync } = fs;

const folder = process.env[FOLDER_VARIABLE];
// Node's own thread for import hooks has no port.
if (folder && (isMainThread || parentPort)) {
  const plan: WatchPlan = JSON.parse(readFileSync(join(folder, PLAN_FILE), "utf8"));
  const log = logIn(folder);
  const wrappers = new Wrappers(plan, new CallWatcher(plan, log), (name, why) => log({ name, why }));
  hookRequire(plan, wrappers);
  hookCompilers(plan, wrappers);
  hookImport(plan, wrappers, join(dirname(__filename), "import-hooks.js"));
}

/** Each line is written at once, since a test runner may kill its workers. */
function logIn(folder: string): (entry: object) => void {
  const file = once(() => openSync(join(folder, `${randomUUID()}.log`), "a"));
  const positions = new Map<string, number>();
  return (entry) => {
    const line = JSON.stringify(entry);
    writeSync(file(), `${positions.get(line) ?? line}\n`);
    if (!positions.has(line)) positions.set(line, positions.size);
  };
}
