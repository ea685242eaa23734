// Each guide's test and install.interop.test.ts run the indented commands. These tests see to all the others.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, PROJECT, workspace } from "../../support/invigil.ts";
import { shell } from "../../support/shell.ts";
import { GUIDES, parsePage, readPage } from "./page.ts";

/** Parts of a command or of its output, which no reader can run as they stand. */
const FRAGMENTS = ["python -m", "pytest tests", "npm run example NAME", "not distinguished"];

const pages = ["README.md", ...GUIDES].map(readPage);
const indented = pages.flatMap(({ commands }) => commands);
const isInIndented = (words) => indented.some((command) => ` ${command} `.includes(` ${words} `));
const mentions = new Set(pages.flatMap(({ mentions }) => mentions));

test.each(GUIDES)("a test follows %s", (guide) => {
  const file = join(PROJECT, "test/e2e/guides", `${basename(guide, ".md")}.interop.test.ts`);
  expect(readFileSync(file, "utf8")).toContain(`follow("${basename(guide)}"`);
});

test.each([...mentions].filter((words) => !isInIndented(words) && !FRAGMENTS.includes(words)))(
  "`%s`, which a page only mentions, works in a small project",
  async (mention) => {
    const project = workspace({
      "package.json": { type: "module" },
      "index.js": "export const shout = (text) => text.toUpperCase();",
      "index.test.js": 'import { shout } from "./index.js";\nshout("a");',
      "adapter.js":
        'import { serve } from "invigil/adapter";\nimport { shout } from "./index.js";\nserve({ name: "js", kinds: { shout } });',
      "shout.suite.yaml":
        "format: invigil/suite@1\nname: shout\nkind: shout\ncases: [{ id: a, input: a, expect: { value: A } }]",
      "gaps.yaml": "format: invigil/gaps@1\ngaps: []",
      "invigil.yaml":
        "format: invigil/config@1\nsuites: [shout.suite.yaml]\nsubjects: { js: { command: invigil serve adapter.js, gaps: gaps.yaml } }",
    });
    const words = mention.replace(/^(npx )?invigil /, "");
    const { status, output } = await shell(`node "$CLI" ${words}`, project.folder, { CLI });
    expect(status, `${output}\nIndent this command, so that it is run, or list it in FRAGMENTS if it is none.`).toBe(0);
  },
);

test("a command is found in a sentence and in a workflow, and other code is not", () => {
  const page =
    "Run `make\nall` or `A=1 ./x y`, not `a: b`, `--out FILE` or `run`.\n```yaml\n- run: npm ci\n```\n    ls -l\n";
  expect(parsePage(page)).toMatchObject({ commands: ["ls -l"], mentions: ["make all", "A=1 ./x y", "npm ci"] });
});

test.each(["```sh\nls\n```", "```\nls\n```", "~~~\nls\n~~~", "- a\n  ```text\n  ls\n  ```", "\tls", ">     ls"])(
  "a block that no test would run is refused: %j",
  (block) => expect(() => parsePage(`Run this:\n\n${block}\n`)).toThrow("No test reads this block"),
);
