import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT, workspace } from "../../support/invigil.ts";

const VITEST = ["node", join(PROJECT, "node_modules/vitest/vitest.mjs"), "run", "--globals", "--no-isolate"];
const TSX = ["node", "--import", import.meta.resolve("tsx"), "--test"];

// Node.js can run `leaf.js` by itself, and cannot run `branch.js`, which names it without an extension.
const library = (type, entry, testOf) => ({
  "package.json": JSON.stringify({ type }),
  [entry]: 'export { default as leaf } from "./leaf";\nexport { default as branch } from "./branch";',
  "leaf.js": "export default function leaf(n) { return n + 1; }",
  "branch.js": 'import leaf from "./leaf";\nexport default (n) => leaf(n) * 2;',
  "a.test.js": `import leaf from "./leaf";\nimport branch from "./branch";\n${testOf("leaf(1); branch(2);")}`,
});
const inTest = (body) => `test("a", () => { ${body} });`;

test.each([
  ["Vitest", "index.ts", "module", VITEST, inTest],
  ["Vitest", "index.js", "module", VITEST, inTest],
  ["node --test", "index.ts", "module", TSX, String],
  ["node --test", "index.ts", undefined, TSX, String],
])(
  "%s: watches the JavaScript files that %s re-exports, in a package of type %s",
  { timeout: 120_000 },
  async (_, entry, type, runner, testOf) => {
    const space = workspace(library(type, entry, testOf));
    const { status, output } = await space.invigil(["capture", `./${entry}`, "--", ...runner]);
    expect(status, output).toBe(0);
    expect(["leaf", "branch"].map((kind) => space.read(`calls/${kind}.jsonl`))).toEqual(['{"n":1}\n', '{"n":2}\n']);
  },
);

test("a suite's module gets no such leave, under which a misspelt import would pass every case", async () => {
  const space = workspace({
    "limits.mjs": "export const LIMIT = 10;",
    "s.mjs": `import { MAX } from "./limits";
      export default { name: "s", kind: "k", cases: () => [{ id: "a", expect: { any: true } }], judge: () => !(99 > MAX) };`,
  });
  expect(await space.invigil(["list", "s.mjs"])).toMatchObject({ status: 2 });
});
