// A runner that is killed cannot clean up. So a shell waits beside it for the end of a pipe, and does that in its place.

import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { resolve } from "node:path";

/** Each line replaces the list of process groups or of folders. A folder is in octal escapes, so that it is one word. */
const SCRIPT = `set -f
while read -r list items; do
  case $list in groups) groups=$items ;; folders) folders=$items ;; esac
done
for group in $groups; do kill -s KILL -- "-$group"; done
for folder in $folders; do
  folder=$(printf "$folder")
  command -p rm -rf -- "$folder" || { command -p chmod -R u+rwx "$folder"; command -p rm -rf -- "$folder"; }
done`;

const folders = new Set<string>();
let reaper: Socket | "none" | undefined;

function start(): Socket | "none" {
  if (process.platform === "win32") return "none";
  const lose = (): void => {
    reaper = "none";
  };
  const shell = spawn("/bin/sh", ["-c", SCRIPT], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    cwd: "/",
    env: {},
  });
  shell.on("error", lose).on("exit", lose).unref();
  if (shell.pid === undefined) return "none";
  const pipe = shell.stdin.on("error", lose) as Socket;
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

export function killAfterDeath(groups: Iterable<number>): void {
  send("groups", groups);
}

/** Returns the way to take that back. */
export function removeAfterDeath(folder: string): () => void {
  const word = Array.from(Buffer.from(resolve(folder)), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  send("folders", folders.add(word));
  return () => {
    if (folders.delete(word)) send("folders", folders);
  };
}
