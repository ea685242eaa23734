import { setMaxListeners } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { InvigilError } from "../errors.ts";
import type { TransportName } from "../settings/table.ts";
import { launchOf, limitsOf } from "./process/launch.ts";
import { makeScratch, type Scratch } from "./process/scratch.ts";
import type { Given } from "./request.ts";
import {
  type Capabilities,
  type Connection,
  type ConnectOptions,
  type Dialect,
  type Findings,
  type InProcessSubject,
  isInProcess,
  type Subject,
  type Transport,
  type TransportSettings,
  type Wire,
} from "./subject.ts";
import * as table from "./transports/table.ts";

const TRANSPORTS: Readonly<Record<TransportName, Transport>> = table;

const IN_PROCESS: Capabilities = { conversations: true, dialects: false, processPerCase: false, adapter: true };

const nameOf = ({ transport, url }: Pick<Subject, "transport" | "url">): TransportName =>
  transport ?? (url === undefined ? "lines" : "http");

export const transportOf = (subject: Pick<Subject, "transport" | "url">): Transport => TRANSPORTS[nameOf(subject)];

export const capabilitiesOf = (subject: Subject | InProcessSubject): Capabilities =>
  isInProcess(subject)
    ? IN_PROCESS
    : { ...transportOf(subject), ...(subject.url !== undefined && { restarts: false }) };

const SETTING_WORDS: Record<keyof TransportSettings, string> = {
  refusalStatus: "a refusal status",
  refuses: '"refuses"',
  url: "a URL",
};

/** Why a subject's settings don't go together, if they don't, and the one to blame. */
export function settingMistake(
  subject: Pick<Subject, "transport" | "command" | keyof TransportSettings>,
): readonly [setting: keyof TransportSettings, message: string] | undefined {
  for (const [setting, words] of Object.entries(SETTING_WORDS) as [keyof TransportSettings, string][]) {
    if (subject[setting] === undefined || transportOf(subject).settings?.includes(setting)) continue;
    const owner = Object.entries(TRANSPORTS)
      .flatMap(([name, { settings }]) => (settings?.includes(setting) ? name : []))
      .sort()
      .join(" or ");
    return [setting, `${words} is for the ${owner} transport, and this subject's is ${nameOf(subject)}`];
  }
  if (subject.url === undefined || subject.command.length === 0) return undefined;
  return ["url", "a URL is for a server that is already running, and this subject has a command too"];
}

/** Starts a subject, or throws. `placeholderValues` fill in `{{url}}` and `{{folder}}` for a process that serves no case. */
export async function connect(
  subject: Subject | InProcessSubject,
  wire: Wire,
  options: ConnectOptions,
  placeholderValues: Given = {},
): Promise<Connection> {
  if (wire.dialect && !capabilitiesOf(subject).dialects) {
    const which = isInProcess(subject) ? "a subject in this process" : `the ${nameOf(subject)} transport`;
    throw new InvigilError(`this suite uses its own protocol, which ${which} cannot speak`);
  }
  // Every process listens to the signal, and Node.js warns of more than ten listeners.
  const signal = options.signal && AbortSignal.any([options.signal]);
  if (signal) setMaxListeners(0, signal);
  if (isInProcess(subject)) {
    const { connectInProcess } = await import("./transports/in-process.ts");
    return connectInProcess(subject, wire, limitsOf({ ...options, signal }));
  }
  const transport = transportOf(subject);
  const mistake = settingMistake(subject);
  if (mistake) throw new InvigilError(mistake[1]);
  const staged = wire.dialect && stage(wire.dialect);
  try {
    const env = { ...subject.env, ...(staged && wire.dialect?.env?.(staged.folder)) };
    const launch = launchOf({ ...subject, env }, wire, { ...options, signal });
    const { jobs = transport.processPerCase ? availableParallelism() : 1 } = options;
    const opened = await transport.open({ ...launch, unfilled: { env: subject.env, placeholderValues } }, jobs);
    const close = (): Promise<Findings> => opened.close().finally(staged?.remove);
    return { greeting: opened.greeting, ask: (tasks) => opened.ask(tasks), close };
  } catch (error) {
    staged?.remove();
    throw error;
  }
}

/** Writes a dialect's files to a temporary folder. */
function stage({ files }: Dialect): Scratch {
  const scratch = makeScratch();
  for (const [path, content] of Object.entries(files ?? {})) {
    mkdirSync(dirname(join(scratch.folder, path)), { recursive: true });
    writeFileSync(join(scratch.folder, path), content);
  }
  return scratch;
}
