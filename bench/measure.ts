import { spawnSync } from "node:child_process";
import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CACHE } from "../scripts/python-env.ts";
import type { Report } from "../src/api/index.ts";

export const inProject = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Where the commands run, and write. */
export const SCRATCH: string = join(CACHE, "bench");
mkdirSync(SCRATCH, { recursive: true });

export interface Job {
  readonly command: readonly string[];
  /** The default is the scratch folder. */
  readonly cwd?: string;
  /** A file in the scratch folder to give as stdin. */
  readonly stdin?: string;
  /** The file in the scratch folder that takes stdout. */
  readonly stdout?: string;
  /** The exit statuses that mean it did its work. The default is 0 alone. */
  readonly statuses?: readonly number[];
}

/** One line of the table. */
export interface Figure {
  readonly work: string;
  readonly measured: string;
}

export const invigilRun = (...args: string[]): string[] => [
  process.execPath,
  inProject("dist/invigil.cjs"),
  "run",
  "--report",
  "report.json",
  ...args,
];

export const readScratch = (file: string): string => readFileSync(join(SCRATCH, file), "utf8");
export const lastReport = (): Report => JSON.parse(readScratch("report.json")) as Report;

// The first would hide a missing flush, and the second slows each start of Node.js.
const env = { ...process.env, PYTHONUNBUFFERED: undefined, NODE_EXTRA_CA_CERTS: undefined };

/** Seconds from a process's start to its end. */
export function secondsFor({
  command: [program = "", ...args],
  cwd = SCRATCH,
  stdin,
  stdout = "stdout.txt",
  statuses = [0],
}: Job): number {
  const files = [
    stdin === undefined ? undefined : openSync(join(SCRATCH, stdin), "r"),
    openSync(join(SCRATCH, stdout), "w"),
    openSync(join(SCRATCH, "stderr.txt"), "w"),
  ];
  const start = performance.now();
  const { status, error } = spawnSync(program, args, {
    cwd,
    env,
    stdio: files.map((file) => file ?? "ignore"),
  });
  const seconds = (performance.now() - start) / 1000;
  for (const file of files) if (file !== undefined) closeSync(file);
  if (statuses.includes(status ?? -1)) return seconds;
  throw new Error(`${program} ${args.join(" ")} ended with ${error ?? status}\n${readScratch("stderr.txt")}`);
}

/** Each job's median time. The jobs take turns, so that a busy spell on the machine falls on all of them. */
export function sideBySide<Jobs extends readonly Job[]>(rounds: number, ...jobs: Jobs): { [At in keyof Jobs]: number } {
  const times = Array.from({ length: rounds }, () => jobs.map(secondsFor));
  const median = (at: number): number =>
    times.map((round) => round[at] as number).sort((a, b) => a - b)[rounds >> 1] as number;
  return jobs.map((_, at) => median(at)) as { [At in keyof Jobs]: number };
}

const shown = (seconds: number): string => `${seconds.toPrecision(3)} s`;

export const ratio = (work: string, ours: number, theirs: number): Figure => ({
  work,
  measured: `${(ours / theirs).toFixed(2)} × (${shown(ours)} / ${shown(theirs)})`,
});

export const faster = (work: string, ours: number, theirs: number): Figure => ({
  work,
  measured: `${(theirs / ours).toFixed(2)} × faster (${shown(theirs)} / ${shown(ours)})`,
});

/** Runs a Node.js program once, and reads its peak resident memory. */
export function peakOf(work: string, job: Job): Figure {
  const seconds = secondsFor({
    ...job,
    command: job.command.toSpliced(1, 0, "--require", inProject("bench/subjects/peak.cjs")),
  });
  const megabytes = (Number(readScratch("peak.txt")) * 1024) / 1e6;
  return {
    work: `${work}, resident at the peak`,
    measured: `${megabytes.toFixed(0)} MB, in ${shown(seconds)}`,
  };
}
