import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { exec, PROJECT } from "./invigil.ts";

/** Runs a line as a user would type it. npx may not fetch a package that the folder lacks. */
export const shell = (line, cwd, env = {}) =>
  exec("sh", ["-c", line], {
    cwd,
    env: {
      VIRTUAL_ENV: undefined,
      NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
      npm_config_yes: "false",
      ...env,
    },
  });

/** Runs a line that must succeed, and gives its stdout. */
export async function succeed(line, cwd, env = {}) {
  const { status, stdout, output } = await shell(line, cwd, env);
  expect(status, `$ ${line}\n${output}`).toBe(0);
  return stdout;
}

/** Makes a folder a repository of the project as it is now. Its npm scripts can build while other tests use dist/. */
export async function cloneInto(folder) {
  const files = await succeed("git ls-files -z --cached --others --exclude-standard", PROJECT);
  for (const file of files.split("\0"))
    if (file && existsSync(join(PROJECT, file))) cpSync(join(PROJECT, file), join(folder, file));
  await succeed(
    "git init -q && git add . && git -c user.name=t -c user.email=t@example.invalid commit -qm Copy",
    folder,
  );
}
