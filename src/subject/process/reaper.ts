// A runner that is killed cannot clean up. So a shell waits beside it for the end of a pipe, and does that in its place.

import { spawn } from "node:child_process";
import { ftruncateSync, openSync, unlinkSync, writeSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { quoteRegex } from "../../text/regex.ts";

/**
 * Each line replaces the list of process groups or of folders. A folder is in octal escapes, so that it is one word.
 * The groups change twice for each process, and waking the shell is slow. So where there can be a file, they are on its first
 * line, which the shell reads at the end. It has the file in place of stdout.
 *
 * The runner may die while it starts a process, before it knows the pid. So the list of groups begins with the number of the
 * next process, which is then found by the mark in its environment. That cannot be read during an exec, hence the second look.
 */
const SCRIPT = `groups=0
while read -r list items; do
  case $list in groups) groups=$items ;; folders) folders=$items ;; esac
done
read -r items <&1 && groups=$items
next=\${groups%% *}
for group in \${groups#"$next"}; do kill -s KILL -- "-$group"; done
[ "$next" = none ] || for pause in 0 0.1; do
  command -p sleep $pause
  for file in $(command -p grep -lsF "INVIGIL_PROCESS=$next.$1" /proc/[0-9]*/environ); do
    pid=\${file#/proc/}
    kill -s KILL -- "-\${pid%/*}" "\${pid%/*}"
  done
done
set -f
for folder in $folders; do
  folder=$(printf "$folder")
  command -p rm -rf -- "$folder" || { command -p chmod -R u+rwx "$folder"; command -p rm -rf -- "$folder"; }
done`;

/** Tells this runner's processes from those of any other. */
const RUNNER = `${process.pid}.${process.hrtime.bigint()}`;

let next = 0;
const folders = new Set<string>();
let reaper: Socket | "none" | undefined;
let groupsFile: number | undefined;

/** A file without a name. Undefined without a temporary folder, and in Bun and Deno, which may not pass it on. */
function openGroupsFile(): number | undefined {
  if (process.versions.bun || process.versions.deno) return undefined;
  try {
    const path = join(tmpdir(), `invigil-${RUNNER}`);
    const fd = openSync(path, "wx+", 0o600);
    unlinkSync(path);
    return fd;
  } catch {
    return undefined;
  }
}

function start(): Socket | "none" {
  if (process.platform === "win32") return "none";
  const lose = (): void => {
    reaper = "none";
  };
  groupsFile = openGroupsFile();
  const shell = spawn("/bin/sh", ["-c", SCRIPT, "reaper", RUNNER], {
    stdio: ["pipe", groupsFile ?? "ignore", "ignore"],
    detached: true,
    cwd: "/",
    env: {},
  });
  shell.on("error", lose).on("exit", lose).unref();
  if (shell.pid === undefined) return "none";
  const pipe = (shell.stdin as Socket).on("error", lose);
  pipe.unref?.();
  return pipe;
}

/** Starts the reaper if need be, and says whether there is one. */
export function ensureReaper(): boolean {
  reaper ??= start();
  return reaper !== "none";
}

function send(list: "groups" | "folders", items: Iterable<number | string>): void {
  if (ensureReaper()) (reaper as Socket).write(`${list} ${[...items].join(" ")}\n`);
}

function sendGroups(items: readonly (number | string)[]): void {
  if (ensureReaper() && groupsFile !== undefined) {
    const line = `${items.join(" ")}\n`;
    try {
      if (writeSync(groupsFile, line, 0) === line.length) return;
    } catch {
      // The disk is full, and the pipe takes over.
    }
    ftruncateSync(groupsFile);
    groupsFile = undefined;
  }
  send("groups", items);
}

/** The environment for the process that starts now. Call `killAfterDeath` once it has started, or has failed to. */
export const markProcess = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => ({
  ...env,
  INVIGIL_PROCESS: `${next++}.${RUNNER}`,
});

/** For the output of a subject that prints its environment, which would otherwise differ in every run. */
export const withoutProcessMarks = (text: string): string =>
  text.includes(RUNNER) ? text.replace(new RegExp(`\\d{1,9}\\.${quoteRegex(RUNNER)}`, "g"), "…") : text;

export function killAfterDeath(groups: Iterable<number>): void {
  sendGroups([next, ...groups]);
}

/** Spares the reaper its search, when the runner exits in good order. */
export function expectNoMoreProcesses(): void {
  sendGroups(["none"]);
}

/** Returns the way to take that back. */
export function removeAfterDeath(folder: string): () => void {
  const word = Array.from(Buffer.from(resolve(folder)), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  send("folders", folders.add(word));
  return () => {
    if (folders.delete(word)) send("folders", folders);
  };
}
