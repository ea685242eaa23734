import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { PYTHON } from "../../../scripts/python-env.ts";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

/** The first block of that language in a page of the manual. */
const fromDocs = (page, language) =>
  new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(readFileSync(join(PROJECT, page), "utf8"))[1];

async function succeed(cwd, command, ...args) {
  const outcome = await exec(command, args, { cwd, env: { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS } });
  expect(outcome, outcome.output).toMatchObject({ status: 0 });
  return outcome.stdout;
}

describeWith(["git", "python"], "installed outside the checkout", () => {
  // Packing builds, so it is done in a copy: other tests are using dist/.
  const copy = workspace().folder;
  const sources = {};
  beforeAll(async () => {
    const files = await succeed(PROJECT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    for (const file of files.split("\0"))
      if (file && existsSync(join(PROJECT, file))) cpSync(join(PROJECT, file), join(copy, file));
    await succeed(copy, "git", "init", "-q");
    await succeed(copy, "git", "add", ".");
    await succeed(copy, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Copy");
    sources["a git URL"] = `git+${pathToFileURL(copy)}`;
    const started = await succeed(copy, "npm", "start");
    expect(started).toMatch(
      /commonmark +markdown-it +marked.*✓ invigil-funora on funora: \d+ pass\n.*example flowspec2/s,
    );
    sources["a tarball"] = join(copy, (await succeed(copy, "npm", "pack", "--silent")).trim());
  });

  test.each(["a tarball", "a git URL"])("from %s, it runs the manual's suite, adapters and test", async (source) => {
    const space = workspace({
      "package.json": { name: "user", private: true, type: "module" },
      "slugs.suite.yaml": fromDocs("README.md", "yaml"),
      "adapter.py": fromDocs("docs/reference/protocol.md", "python"),
      "adapter.js": fromDocs("README.md", "js"),
      "slugs.js":
        'export class EmptyInput extends Error {}\nexport function slugify(text) { if (!text) throw new EmptyInput(); return text.toLowerCase().replace(" ", "-"); }',
      "slugs.test.js": fromDocs("docs/reference/library.md", "js"),
      "typed.ts": `import { run, type Report } from "invigil"; import { serve } from "invigil/adapter"; import { preset } from "invigil/presets";
        export const report: Report = (await run({ suite: await preset("jcs"), subject: { command: ["x"] } })).report;
        // @ts-expect-error: a subject has a name
        serve({ kinds: {} });`,
    });
    await succeed(space.folder, "npm", "install", "--no-audit", "--no-fund", sources[source]);
    const invigil = (...args) => succeed(space.folder, "npx", "--no", "--", "invigil", ...args);
    expect(await invigil("run", "slugs.suite.yaml", "--html", "page.html", "--", PYTHON, "adapter.py")).toContain(
      "my-lib 2.1.0 on slugs: 2 pass",
    );
    space.write("adapter.mjs", space.read("adapter.js"));
    const commands = Array.from(
      readFileSync(join(PROJECT, "README.md"), "utf8").matchAll(/^ {4}npx invigil (.*)/gm),
      ([, words]) => words.split(" "),
    );
    expect(await invigil(...commands[0])).toBe(fromDocs("README.md", "text"));
    expect(await invigil("mutate", "slugs.suite.yaml", "--source", "slugs.js", "--", "node", "adapter.js")).toContain(
      "The suite killed every valid mutant.",
    );
    expect(await succeed(space.folder, "node", "--test", "--test-reporter=tap", "slugs.test.js")).toMatch(
      /ok 1 - ascii[\s\S]*ok 2 - empty/,
    );
    const types = ["--typeRoots", join(PROJECT, "node_modules/@types"), "--types", "node"];
    await succeed(
      space.folder,
      "node",
      join(PROJECT, "node_modules/typescript/bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      ...types,
      "typed.ts",
    );
    // These write files of their own, and so come last.
    for (const name of ["adapter.py", "adapter.js", "adapter.mjs"]) rmSync(space.path(name));
    for (const command of commands.slice(1)) await invigil(...command);
  });
});
