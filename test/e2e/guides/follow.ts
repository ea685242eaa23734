import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";
import { shell } from "../../support/shell.ts";
import { isExample, readPage } from "./page.ts";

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
  const { steps } = readPage(`docs/guides/${guide}`);
  const tarball = await pack();
  const statuses = [];
  let output = "";
  let transcript = "";
  for (const { verb, file, language, text, command } of steps) {
    if (command && isExample(command)) continue;
    if (command) {
      const line = command.replace(/\/path\/to\/\S*\.tgz/, tarball).replace("/path/to/invigil", PROJECT);
      const ran = await shell(line, project.folder, env);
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
