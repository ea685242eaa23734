import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { CLI, exec, PROJECT, workspace } from "../../support/invigil.ts";

/** A file to write or add to, a block that is only shown, or a command, which may go on after a backslash. */
const STEP =
  /(?:(?<verb>Write|Add to) `(?<file>[^`]+)`:\n\n)?^```(?<language>\w+)\n(?<text>.*?)^```|^ {4}(?<command>(?:\\\n|[^\n])+)/gms;

/** An empty folder, with links in place of Invigil and these packages. */
export function installed(...packages) {
  const project = workspace({ "package.json": { devDependencies: { invigil: "*" } } });
  mkdirSync(project.path("node_modules/.bin"), { recursive: true });
  symlinkSync(PROJECT, project.path("node_modules/invigil"));
  symlinkSync(CLI, project.path("node_modules/.bin/invigil"));
  for (const name of packages) symlinkSync(join(PROJECT, "node_modules", name), project.path(`node_modules/${name}`));
  return project;
}

/**
 * Takes the steps of a guide that follow its "Install", and gives each command's exit status.
 * A `text` block must be in the last command's output, or in what `after` then returns. A line that ends in … is cut there.
 */
export async function follow(guide, project, { env = {}, after = (_command) => "" } = {}) {
  const page = readFileSync(join(PROJECT, "docs/guides", guide), "utf8").replace(/^## Install\n.*?(?=^## )/ms, "");
  const statuses = [];
  let output = "";
  let transcript = "";
  for (const { groups } of page.matchAll(STEP)) {
    const { verb, file, language, text, command } = groups;
    // An example runs in a clone, and has a test of its own.
    if (command?.startsWith("npm run example ")) continue;
    if (command) {
      const ran = await exec("sh", ["-c", command], { cwd: project.folder, env: { VIRTUAL_ENV: undefined, ...env } });
      statuses.push(ran.status);
      transcript += `$ ${command}\n${ran.output}`;
      output = ran.output + (after(command) ?? "");
    } else if (file) {
      project.write(file, (verb === "Write" ? "" : project.read(file)) + text);
    } else if (language === "text") {
      for (const piece of text.split("…\n")) expect(output).toContain(piece);
    }
  }
  return { statuses, transcript };
}
