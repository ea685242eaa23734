import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { script } from "../../support/subjects.ts";

const RULES = {
  "rules.ts": `export const EXPECTED = 1, NONE = undefined;
    export interface Shape {} export type Size = 1; type Local = 1; export { Local }; export declare const BRAND: unique symbol;`,
  "shape.ts": "export default interface Shape {}",
  "rules.mjs": "export const EXPECTED = 1;",
  "rules.cjs": "exports.EXPECTED = 1;",
  "rules.json": { EXPECTED: 1 },
  "subject.cjs": script(),
};

/** The judge passes anything unless `X` is defined, and then only that. */
function run(head, files = {}, suite = "s.ts") {
  const source = `${head}
    import { defineSuite } from "invigil";
    export default defineSuite({ name: "s", kind: "k", cases: () => [1, 2].map((input) => ({ id: "n" + input, input, expect: { custom: 0 } })),
      judge: (_, [{ value }]) => X === undefined || value === X });`;
  return workspace({ ...RULES, ...files, [suite]: source }).invigil(["run", suite, "--", "node", "subject.cjs"]);
}

const VIA = 'import { X } from "./via.ts";';
const missing = (place, source, name = "EXPECTD") => `${place}  ${source} exports no value named "${name}"`;

test.concurrent.each([
  ...["ts", "mjs", "cjs", "json"].map((type) => [
    `import { EXPECTD as X } from "./rules.${type}";`,
    {},
    missing("s.ts:1:10", `./rules.${type}`),
  ]),
  ['import X from "./rules.ts";', {}, missing("s.ts:1:8", "./rules.ts", "default")],
  ['import { Size as X } from "./rules.ts";', {}, missing("s.ts:1:10", "./rules.ts", "Size")],
  ['import { EXPECTD as X } from "invigil";', {}, missing("s.ts:1:10", "invigil")],
  [
    'import { X } from "./via.mjs";',
    { "via.mjs": 'import { EXPECTD } from "./rules.mjs"; export const X = EXPECTD;' },
    missing("via.mjs:1:10", "./rules.mjs"),
  ],
  [
    'import * as via from "./via.ts"; const { X } = via;',
    { "via.ts": 'export { EXPECTD as X } from "./rules.ts";' },
    missing("via.ts:1:10", "./rules.ts"),
  ],
  [
    'const { X } = await import("./via.ts");',
    { "via.ts": 'import { EXPECTD } from "./rules.ts"; export { EXPECTD as X };' },
    missing("via.ts:1:10", "./rules.ts"),
  ],
  [VIA, { "via.ts": 'export { EXPECTD as X } from "./rules.mjs";' }, missing("via.ts:1:10", "./rules.mjs")],
  [
    VIA,
    { "via.ts": 'export * from "./deep.ts";', "deep.ts": 'export { EXPECTD as X } from "node:os";' },
    missing("deep.ts:1:10", "node:os"),
  ],
  [
    VIA,
    {
      "via.ts": 'export * from "./deep.ts";',
      "deep.ts": 'import { EXPECTD } from "./via.ts"; export const X = EXPECTD;',
    },
    missing("deep.ts:1:10", "./via.ts"),
  ],
])("a name that is not exported stops the run: %s %j", async (head, files, message) => {
  expect(await run(head, files)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test.concurrent.each(["./rules.mjs", "invigil"])(
  "JavaScript is told which file misspelt a name of %s",
  async (source) => {
    const files = { "via.mjs": `export { EXPECTD as X } from "${source}";` };
    const { stderr } = await run('import { X } from "./via.mjs";', files, "s.mjs");
    expect(stderr).toContain(missing("via.mjs:1:10", source));
  },
);

test.concurrent.each([
  [
    'import { EXPECTED, Shape, type Size, NONE, BRAND } from "./rules.ts"; const X: Shape & { [BRAND]: Size } = NONE ?? EXPECTED;',
    {},
  ],
  ['import * as rules from "./rules.ts"; const X = rules.OPTIONAL ?? rules.EXPECTED;', {}],
  ['import all, { EXPECTED } from "./rules.json"; const X = all.EXPECTED * EXPECTED;', {}],
  [
    'import all, { EXPECTED } from "./rules.cjs"; import { Y } from "./via.ts"; const X = all.EXPECTED * EXPECTED * Y;',
    { "via.ts": 'import all, { EXPECTED } from "./rules.cjs"; export const Y = all.EXPECTED * EXPECTED;' },
  ],
  [
    'import { EXPECTED as X, Shape } from "./rules.ts"; const mark = () => {}; class A { @mark set(shape: Shape) {} }',
    {},
  ],
  [
    VIA,
    {
      "via.ts": 'export { X, Shape, Form, Big, Case } from "./deep.ts";',
      "deep.ts": `import { Size } from "./rules.ts"; export { Size as Big }; export { default as Form } from "./shape.ts";
        export { EXPECTED as X, Shape, Local } from "./rules.ts"; export { Case } from "invigil"; export type { No } from "./absent";`,
    },
  ],
  ...["mjs", "cjs"].map((type) => [VIA, { "via.ts": `export { EXPECTED as X, Declared } from "./rules.${type}";` }]),
  ...['export * from "invigil";', 'export type * from "./absent";'].map((star) => [
    VIA,
    { "via.ts": 'export { X, Case } from "./deep.ts";', "deep.ts": `export const X = 1; ${star}` },
  ]),
  [
    'import { get } from "./via.ts"; const X = get();',
    {
      "via.ts": 'export * from "./deep.ts"; export * from "./rules.ts";',
      "deep.ts": 'import { EXPECTED } from "./via.ts"; export const get = () => EXPECTED;',
    },
  ],
  [
    'import { createRequire } from "node:module"; const require = createRequire(import.meta.url), X = require("./rules.cjs").EXPECTED;',
    {},
  ],
  ['import { X } from "./via.cts";', { "via.cts": 'module.exports = { X: require("./rules.ts").EXPECTED as 1 };' }],
])("types, namespaces, CommonJS, JSON and circles load: %s %j", async (head, files) => {
  const { stdout, stderr } = await run(head, files);
  expect(stdout + stderr).toContain("1 pass, 1 fail");
});

test.concurrent.each([
  [["serve", "lib.ts"], 'import { serve } from "invigil/adapter"; await serve({ name: "a", kinds: { get } });'],
  [["capture", "./lib.ts", "--", "node", "-e", "0"], ""],
])("%j refuses a name that is not exported", async (command, more) => {
  const files = {
    ...RULES,
    "lib.ts": `import { EXPECTD } from "./rules.ts"; export const get = () => EXPECTD; ${more}`,
  };
  const { status, stderr } = await workspace(files).invigil(command);
  expect([status, stderr]).toEqual([2, expect.stringContaining(missing("lib.ts:1:10", "./rules.ts"))]);
});
