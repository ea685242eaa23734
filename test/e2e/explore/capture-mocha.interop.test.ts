import { expect, test } from "vitest";
import { exec, workspace } from "../../support/invigil.ts";

test("captures under Mocha, also after a test that ends in a callback and while fs is mocked", {
  timeout: 300_000,
}, async () => {
  const space = workspace({
    "package.json": { private: true },
    "lib.cjs": `exports.later = (callback) => setTimeout(callback, 1);
exports.twice = (n) => 2 * n;
exports.Box = class Box { async open() { await null; return this.inner(); } inner() { return 1; } };`,
    "test/a.cjs": `const fs = require("node:fs"), lib = require("../lib.cjs");
it("calls back", (done) => { lib.later(done); });
it("comes next", async () => { lib.twice(1); await new lib.Box().open(); });
it("mocks fs", () => {
  const { writeSync } = fs;
  fs.writeSync = () => { throw new Error("written"); };
  try { lib.twice(2); } finally { fs.writeSync = writeSync; }
});`,
  });
  const env = { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };
  const installed = await exec("npm", ["install", "--no-audit", "--no-fund", "mocha@10.8.2"], {
    cwd: space.folder,
    env,
  });
  expect(installed.status, installed.output).toBe(0);
  const { status, output } = await space.invigil([
    "capture",
    "lib.cjs",
    "--",
    "node",
    "node_modules/mocha/bin/mocha.js",
  ]);
  expect(status, output).toBe(0);
  expect(space.read("calls/twice.jsonl")).toBe('{"n":1}\n{"n":2}\n');
  expect(output).toContain("+ Box.open  1 input");
  expect(output).toContain("Never called by the tests: Box.inner");
});
