// The work is done in src/hook/, by preload.ts and trial.ts.
import { type ChildProcess, fork } from "node:child_process";
import { readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InvigilError } from "../../errors.ts";
import { readBytes, shownPath } from "../../files/read.ts";
import { THREW } from "../../hook/digest.ts";
import {
  type Description,
  FOLDER_VARIABLE,
  type LoggedCall,
  PLAN_FILE,
  type TrialRequest,
  type WatchPlan,
} from "../../hook/plan.ts";
import { packageFile } from "../../package.ts";
import { runInForeground } from "../../project/foreground.ts";
import type { OriginalLibrary, SeenInTests } from "./original.ts";
import { type CallOutcome, sortedByText } from "./rehearsal.ts";

const MS_PER_CALL = 30_000;

export const isJavaScriptFile = (module: string): boolean => /\.[cm]?[jt]sx?$/i.test(module);

export function javaScriptOriginal(module: string, runner: readonly string[]): OriginalLibrary {
  readBytes(module);
  if (runner.length === 0) {
    throw new InvigilError("capture needs a test runner", { hint: 'Its command comes after "--": -- node --test' });
  }
  const entry = realpathSync(module);
  let description: Description;
  const start = (): Trial => {
    const trial = startTrial(entry, "try");
    trial.child.send(description.compiled, () => {});
    return trial;
  };
  return {
    hint: "The tests must load this very file, or one that it loads, in Node.js. A built copy of it is another file.",
    async runTests(scratch, secrets) {
      description = await describe(startTrial(entry, "describe"), module);
      const { plan } = description;
      writeFileSync(join(scratch, PLAN_FILE), JSON.stringify(plan));
      const preload = `--require ${JSON.stringify(packageFile("dist/hook/preload.cjs"))}`;
      const env = { NODE_OPTIONS: `${preload} ${process.env.NODE_OPTIONS ?? ""}`.trim(), [FOLDER_VARIABLE]: scratch };
      const hint = 'After "--" comes the command that runs the tests, such as: npx vitest run';
      const exit = await runInForeground(runner, { secrets, env, hint });
      return { exit, findings: readLogs(scratch, plan) };
    },
    openTrials() {
      // The next process loads the library while this one works.
      let next = start();
      return {
        processes: 50,
        async tryCalls(calls) {
          const trial = next;
          next = start();
          trial.child.send({ calls: calls.map(({ kind, line }) => [kind, line]) } satisfies TrialRequest, () => {});
          const outcomes = (await trial.messages(calls.length)) as CallOutcome[];
          return outcomes.length < calls.length && !outcomes.at(-1)?.effect ? [...outcomes, {}] : outcomes;
        },
        close: () => next.child.kill("SIGKILL"),
      };
    },
  };
}

interface Trial {
  readonly child: ChildProcess;
  /** Waits for this many, or until the process ends or falls silent, and then ends it. */
  messages(count: number): Promise<unknown[]>;
}

function startTrial(entry: string, job: string): Trial {
  const child = fork(packageFile("dist/hook/trial.js"), [entry, job], { stdio: ["ignore", "ignore", "ignore", "ipc"] });
  const closed = new Promise((resolve) => child.on("close", resolve).on("error", resolve));
  return {
    child,
    async messages(count) {
      const received: unknown[] = [];
      const timer = setTimeout(() => child.kill("SIGKILL"), MS_PER_CALL);
      child.on("message", (message) => (received.push(message) < count ? timer.refresh() : child.kill("SIGKILL")));
      await closed;
      clearTimeout(timer);
      return received.slice(0, count);
    },
  };
}

async function describe(trial: Trial, module: string): Promise<Description> {
  const place = { file: shownPath(module) };
  const [found] = (await trial.messages(1)) as [Description | { failure: string } | undefined];
  if (found === undefined) throw new InvigilError("hangs, or ends the process, when it is imported", { place });
  if ("failure" in found) throw new InvigilError(found.failure);
  if (Object.keys(found.plan.parameters).length === 0)
    throw new InvigilError("exports no function or class", { place });
  return found;
}

function readLogs(folder: string, plan: WatchPlan): SeenInTests {
  type Entry = LoggedCall | WatchPlan["unwatched"][number];
  const texts = readdirSync(folder).flatMap((name) =>
    name.endsWith(".log") ? readFileSync(join(folder, name), "utf8") : [],
  );
  const entries: (Entry & { calls: number })[] = [];
  // Processes run side by side, so their logs are put in an order that is the same each time.
  const orders = sortedByText(texts, (text) => text).map((text) => {
    const start = entries.length;
    // A process that was killed may have left half a line.
    return text
      .split("\n")
      .slice(0, -1)
      .map((line) => {
        const logged: Entry | number = JSON.parse(line);
        const at = typeof logged === "number" ? start + logged : entries.push({ ...logged, calls: 0 }) - 1;
        (entries[at] as { calls: number }).calls++;
        return at;
      });
  });
  const calls = entries.flatMap((each) => ("kind" in each ? each : []));
  const returned = new Map<unknown, number>(
    calls.flatMap((each, at) => (each.answer?.startsWith(THREW) ? [] : [[each, at]])),
  );
  const unwatched = new Map(
    [...plan.unwatched, ...entries].flatMap((each) => ("name" in each ? [[each.name, each.why]] : [])),
  );
  const named = new Map(Object.entries(plan.effects));
  return {
    source: plan.entry,
    kinds: Object.keys(plan.parameters)
      .filter((kind) => !unwatched.has(kind))
      .sort(),
    calls: calls.map((each) => ({ ...each, effect: each.effect ?? named.get(each.kind) })),
    orders: orders.map((order) => order.flatMap((at) => returned.get(entries[at]) ?? [])),
    unwatched: Array.from(unwatched, ([name, why]) => ({ name, why })),
  };
}
