import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(PROJECT, "dist/invigil.cjs");

// The first would hide a missing flush, the second slows each start of Node.js, and the rest change the output.
const UNSET = [
  "PYTHONUNBUFFERED",
  "NODE_EXTRA_CA_CERTS",
  "GITHUB_ACTIONS",
  "GITHUB_STEP_SUMMARY",
  "FORCE_COLOR",
  "NO_COLOR",
];
export const ENV = Object.fromEntries(Object.entries(process.env).filter(([name]) => !UNSET.includes(name)));

/** An environment with this temporary folder, which Node.js 22 and later would otherwise keep compiled code in. */
export const temporaryIn = (folder) => ({ TMPDIR: folder, NODE_DISABLE_COMPILE_CACHE: "1" });

/** Runs a program to its end. `output` is stdout followed by stderr. */
export function exec(command, args, { cwd = PROJECT, env = {}, input = "" } = {}) {
  const child = spawn(command, args, { cwd, env: { ...ENV, ...env } });
  const out = [];
  const err = [];
  child.stdout.on("data", (chunk) => out.push(chunk));
  child.stderr.on("data", (chunk) => err.push(chunk));
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => {
      const [stdout, stderr] = [Buffer.concat(out).toString(), Buffer.concat(err).toString()];
      resolve({ status, stdout, stderr, output: stdout + stderr });
    });
  });
  return Object.assign(done, { child });
}

/** Runs the built command line. */
export const invigil = (args, options = {}) => exec(process.execPath, [CLI, ...args], options);

const folders = [];
afterAll(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** A scratch folder holding these files. Anything but text or bytes is written as JSON. */
export function workspace(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "invigil-test-")));
  folders.push(folder);
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(
      path(name),
      typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const read = (name) => readFileSync(path(name), "utf8");
  return {
    folder,
    path,
    write,
    read,
    json: (name) => JSON.parse(read(name)),
    invigil: (args, options = {}) => invigil(args, { cwd: folder, ...options }),
  };
}
