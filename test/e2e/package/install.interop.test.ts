import { readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { PYTHON } from "../../../scripts/python-env.ts";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { cloneInto, succeed } from "../../support/shell.ts";
import { readPage } from "../guides/page.ts";

const PINNED = "npm@12.2.3 pnpm@12.31.0";

/** The first block of that language in a page of the manual. */
const fromDocs = (page, language) =>
  new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(readFileSync(join(PROJECT, page), "utf8"))[1];

const commands = readPage("README.md").commands.map((command) => command.replace(/ +#.*/, ""));
const matching = (pattern) => commands.filter((command) => pattern.test(command));

const IN_CI = matching(/^npm test/);
const IN_CLONE = matching(/^npm (start|run)/);
const IN_PROJECT = matching(/^npx invigil /);
const INSTALLS = [
  { way: "a tarball by npm", lines: matching(/^npm install .*\.tgz$/), pinned: false },
  { way: "a tarball by pnpm", lines: matching(/^pnpm /), pinned: true },
  { way: "a git URL by npm", lines: matching(/^npm install .* git\+/), pinned: false },
  { way: "a git URL by npm 12", lines: matching(/^npm (config|install .* git\+)/), pinned: true },
];

test("each of the README's commands is run here, or by CI if it would run the tests again", () => {
  const run = [IN_CI, IN_CLONE, IN_PROJECT, ...INSTALLS.map(({ lines }) => lines)].flat();
  expect(new Set(run)).toEqual(new Set(commands));
  expect(readFileSync(join(PROJECT, ".ci/run"), "utf8").split("\n")).toEqual(expect.arrayContaining(IN_CI));
});

describeWith(["git", "python"], "installed outside the checkout", () => {
  const clone = workspace().folder;
  const managers = workspace({ "package.json": { private: true } });
  beforeAll(async () => {
    await cloneInto(clone);
    let printed = "";
    for (const line of IN_CLONE) printed += await succeed(line, clone);
    expect(printed).toMatch(
      /commonmark +markdown-it +marked.*✓ invigil-funora on funora: \d+ pass\n.*example flowspec2/s,
    );
    await succeed(`npm install ${PINNED}`, managers.folder);
  });

  test.each(INSTALLS)("from $way, it runs the manual's suite, adapters and test", async ({ lines, pinned }) => {
    const space = workspace({
      "package.json": { name: "user", private: true, type: "module" },
      "slugs.suite.yaml": fromDocs("README.md", "yaml"),
      "adapter.py": fromDocs("docs/reference/protocol.md", "python"),
      "adapter.mjs": fromDocs("README.md", "js"),
      "slugs.js":
        'export class EmptyInput extends Error {}\nexport function slugify(text) { if (!text) throw new EmptyInput(); return text.toLowerCase().replace(" ", "-"); }',
      "slugs.test.js": fromDocs("docs/reference/library.md", "js"),
      "typed.ts": `import { run, type Report } from "invigil"; import { serve } from "invigil/adapter"; import { preset } from "invigil/presets";
        export const report: Report = (await run({ suite: await preset("jcs"), subject: { command: ["x"] } })).report;
        // @ts-expect-error: a subject has a name
        serve({ kinds: {} });`,
    });
    const PATH = pinned ? managers.path("node_modules/.bin") + delimiter + process.env.PATH : process.env.PATH;
    const type = (line) =>
      succeed(line.replace("/path/to/invigil", clone), space.folder, {
        PATH,
        PYTHON,
        MODULES: join(PROJECT, "node_modules"),
      });
    if (pinned) expect(await type("echo npm@$(npm --version) pnpm@$(pnpm --version)")).toBe(`${PINNED}\n`);
    for (const line of lines) await type(line);

    const [first, ...others] = IN_PROJECT;
    expect(await type(first)).toBe(fromDocs("README.md", "text"));
    expect(await type('npx invigil run slugs.suite.yaml --html page.html -- "$PYTHON" adapter.py')).toContain(
      "my-lib 2.1.0 on slugs: 2 pass",
    );
    expect(await type("npx invigil mutate slugs.suite.yaml --source slugs.js -- node adapter.mjs")).toContain(
      "The suite killed every valid mutant.",
    );
    expect(await type("node --test --test-reporter=tap slugs.test.js")).toMatch(/ok 1 - ascii[\s\S]*ok 2 - empty/);
    await type(
      'node "$MODULES/typescript/bin/tsc" --noEmit --strict --module nodenext --typeRoots "$MODULES/@types" --types node typed.ts',
    );
    // These write files of their own, and so come last.
    for (const name of ["adapter.py", "adapter.mjs"]) rmSync(space.path(name));
    for (const line of others) await type(line);
  });
});
