import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { runSuite } from "../../../src/run/run.ts";
import { load } from "../../../src/suite/load.ts";
import { workspace } from "../../support/invigil.ts";

async function outcomes(handlers, expected, settings = {}, options = {}) {
  const cases = () => Object.keys(handlers).map((id) => ({ id, input: id, expect: expected }));
  const subject = { name: "s", kinds: { k: (id) => handlers[id]() }, ...settings };
  const { report } = await runSuite(await load({ name: "s", kind: "k", cases }), subject, [], options);
  return Object.fromEntries(Array.from(report.results, ({ id, verdict, reason }) => [id, reason ?? verdict]));
}

test.each([1, 4])("a handler that blocks past the limit costs only its own case, %i at a time", async (concurrency) => {
  const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);
  const handlers = {
    waits: () => setTimeout(1, 1),
    blocks: block,
    later: async () => (await 1) && block(),
    quick: () => 1,
  };
  expect(await outcomes(handlers, { any: true }, { concurrency }, { timeout: 2 })).toEqual({
    waits: "pass",
    blocks: "timeout",
    later: "timeout",
    quick: "pass",
  });
});

test("a built-in class covers no error of the system or of a loader, and the library's own class does", async () => {
  class TableError extends Error {}
  const require = createRequire(workspace({ "broken.cjs": "let let", "broken.json": "{" }).path("index.js"));
  const wrapped = (Type) => () => {
    try {
      readFileSync("missing");
    } catch (cause) {
      throw new Type("no table", { cause });
    }
  };
  const faults = {
    file: () => readFileSync("missing"),
    program: () => execFileSync("no-such-program"),
    wrapped: wrapped(Error),
    grouped: () => Promise.any([(async () => readFileSync("missing"))()]),
    module: () => require("./missing.cjs"),
    syntax: () => require("./broken.cjs"),
    data: () => require("./broken.json"),
  };
  const refusals = {
    parse: () => JSON.parse("{"),
    quoting: () => Promise.reject(new Error('unexpected "ENOENT: no such file or directory"')),
    own: wrapped(TableError),
  };
  const all = (handlers, outcome) => Object.fromEntries(Object.keys(handlers).map((id) => [id, outcome]));
  expect(
    await outcomes({ ...faults, ...refusals }, { error: true }, { refuses: [Error, SyntaxError, TableError] }),
  ).toEqual({
    ...all(faults, "fault"),
    ...all(refusals, "pass"),
  });
});
