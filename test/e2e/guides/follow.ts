import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";

/** A file to write or add to, a block that is only shown, or a command, which may go on after a backslash. */
const STEP =
  /(?:(?<verb>Write|Add to) `(?<file>[^`]+)`:\n\n)?^```(?<language>\w+)\n(?<text>.*?)^```|^ {4}(?<command>(?:\\\n|[^\n])+)/gms;

/** The package as it is built now. It is packed from a copy without scripts, which would rebuild dist/ under other tests. */
async function pack() {
  const { scripts, ...manifest } = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8"));
  const copy = workspace({ "package.json": manifest });
  for (const name of manifest.files)
    if (existsSync(join(PROJECT, name))) cpSync(join(PROJECT, name), copy.path(name), { recursive: true });
  const packed = await exec("npm", ["pack", "--silent"], { cwd: copy.folder });
  expect(packed.status, packed.output).toBe(0);
  return copy.path(packed.stdout.trim());
}

/**
 * Takes every step of a guide in an empty folder. Installing must succeed, and each command of Invigil's gives its exit status.
 * A `text` block must be in the last command's output, or in what `after` then returns. A line that ends in … is cut there.
 */
export async function follow(guide, project, { env = {}, after = (_command) => "" } = {}) {
  const page = readFileSync(join(PROJECT, "docs/guides", guide), "utf8");
  expect(page.replace(STEP, ""), "a command in a sentence is not run").not.toMatch(/npx invigil/);
  expect(page, "a command in a fenced block is not run").not.toMatch(/^```(sh|bash|shell|console)$/m);
  const tarball = await pack();
  const statuses = [];
  let output = "";
  let transcript = "";
  for (const { groups } of page.matchAll(STEP)) {
    const { verb, file, language, text, command } = groups;
    // An example runs in a clone, and has a test of its own.
    if (command?.startsWith("npm run example ")) continue;
    if (command) {
      const line = command.replace(/\/path\/to\/\S*\.tgz/, tarball).replace("/path/to/invigil", PROJECT);
      const ran = await exec("sh", ["-c", line], {
        cwd: project.folder,
        env: { VIRTUAL_ENV: undefined, NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS, ...env },
      });
      transcript += `$ ${command}\n${ran.output}`;
      if (!command.includes("npx invigil")) {
        expect(ran.status, transcript).toBe(0);
        continue;
      }
      statuses.push(ran.status);
      output = ran.output + (after(command) ?? "");
    } else if (file) {
      project.write(file, (verb === "Write" ? "" : project.read(file)) + text);
    } else if (language === "text") {
      for (const piece of text.split("…\n")) expect(output).toContain(piece);
    }
  }
  return { statuses, transcript };
}
