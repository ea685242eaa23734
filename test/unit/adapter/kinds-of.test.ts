import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createWriteStream, existsSync, promises, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire, isBuiltin } from "node:module";
import { connect } from "node:net";
import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { kindsOf } from "../../../src/adapter/captured/kinds-of.ts";
import { parametersOf } from "../../../src/adapter/captured/parameters.ts";
import { responder } from "../../../src/adapter/respond.ts";
import { workspace } from "../../support/invigil.ts";

/** The answer of a subject that takes every error for a refusal. */
async function ask(module, kind, input, functions = {}) {
  const respond = responder({ name: "a", kinds: kindsOf(module, functions), refuses: () => true }, undefined);
  const { id: _, ...answer } = JSON.parse(await respond({ id: 1, kind, input }));
  return answer;
}
const same = { same: (x) => x };

test.each([
  ["x => x", ["x"]],
  ["async x => f(y)", ["x"]],
  ["function f(a, /* no, */ b = g(1, 2), ...more) {}", ["a", "b", "...more"]],
  ["({ a, b } = {}, [c], d = ')', e = /[),]/,) => 0", ["arg1", "arg2", "d", "e"]],
  ["(a = (x) => x, b = [1, 2], c) => 0", ["a", "b", "c"]],
  ["({ [String(1)](a) {} })[1]", ["a"]],
  ["class { x = this.constructor(1); m(no) {} constructor(yes) {} }", ["yes"]],
  ["class extends (class { constructor(inherited) {} }) { m(no) {} }", ["inherited"]],
  ["Math.max", []],
])("reads the parameters of %s", (source, names) => {
  expect(parametersOf(new Function(`return ${source}`)())).toEqual(names);
});

test("places arguments by name, in either language's spelling, or by position", async () => {
  const module = { f: (text, maxLength = 5, ...more) => [text, maxLength, more] };
  expect(await ask(module, "f", { more: [1, 2], text: "a" })).toEqual({ value: ["a", 5, [1, 2]] });
  expect(await ask(module, "f", { max_length: 1, arg1: "b" })).toEqual({ value: ["b", 1, []] });
  expect(await ask(module, "g", { n: 2 }, { g: (n) => module.f("c", n) })).toEqual({ value: ["c", 2, []] });
  expect((await ask(module, "f", { width: 1 })).fault).toContain(
    'f cannot take this input: it has no parameter "width" among (text, maxLength, ...more). In the second argument of kindsOf',
  );
});

test.each([
  [{ "invigil.date": "2020-02-30" }],
  [{ "invigil.date": "2020-13-01" }],
  [{ "invigil.bytes": "A" }],
  [{ "invigil.map": [[1]] }],
  [{ "invigil.duration": "1" }],
])("a tag that does not fit is a fault, never a refusal: %j", async (x) => {
  expect((await ask(same, "same", { x })).fault).toContain("is not a tagged value");
});

test("sets the clock for one call", async () => {
  const input = { "invigil.now": { "invigil.date": "1970-01-01T00:00:02Z" } };
  expect(await ask({ f: () => [Date.now(), new Date().getUTCSeconds()] }, "f", input)).toEqual({ value: [2000, 2] });
  expect(Date.now()).toBeGreaterThan(2000);
});

test("an invalid date is a fault, and not null", async () => {
  expect((await ask({ f: () => [new Date("x")] }, "f", {})).fault).toContain("a date that is invalid");
});

test("changes a setting back after a call that throws, and a setup that throws is no refusal", async () => {
  let unit = "m";
  const module = { choose: (name) => (unit = name.trim()), fail: () => JSON.parse(unit) };
  const under = (name) => ({
    "invigil.setup": [{ choose: { name } }],
    "invigil.teardown": [{ choose: { name: "m" } }],
  });
  expect([(await ask(module, "fail", under("ft"))).error.name, unit]).toEqual(["SyntaxError", "m"]);
  expect((await ask(module, "fail", under(1))).fault).toContain("a call of its setup or teardown failed");
});

test("makes no setup that it cannot undo", async () => {
  let unit = "m";
  const module = { choose: (name) => (unit = name), show: () => unit };
  const input = { "invigil.setup": [{ choose: { name: "ft" } }], "invigil.teardown": [{ reset: {} }] };
  expect([(await ask(module, "show", input)).fault, unit]).toEqual([expect.stringContaining("reset"), "m"]);
});

test("a setup that is not over when it returns is a fault", async () => {
  const module = { ...same, choose: () => Promise.reject(new Error("late")) };
  expect((await ask(module, "same", { "invigil.setup": [{ choose: {} }] })).fault).toContain("choose is asynchronous");
});

test("stops a side effect before it happens, even if the library catches the error", async () => {
  const { path } = workspace({ precious: "data" });
  const module = {
    remove: () => rmSync(path("precious")),
    write: () => writeFileSync(path("new"), ""),
    later: () => promises.readFile(path("precious")).then(() => promises.unlink(path("precious"))),
    stream: () => new Promise((resolve) => createWriteStream(path("new")).on("error", resolve).end("a", resolve)),
    start: () => execFileSync(process.execPath, ["-e", "fs.writeFileSync(process.argv[1], '')", path("new")]),
    call: () => connect(path("socket")),
    atExit: () => void process.once("exit", module.remove),
    thread: () => void new Worker(`require("fs").writeFileSync(${JSON.stringify(path("new"))}, "")`, { eval: true }),
    quietly() {
      try {
        module.remove();
      } catch {}
    },
  };
  for (const kind of Object.keys(module))
    expect((await ask(module, kind, {})).fault, kind).toContain("kindsOf stops that");
  expect([existsSync(path("precious")), existsSync(path("new"))]).toEqual([true, false]);
});

test.runIf(isBuiltin("node:sqlite"))("stops a call that loads SQLite only when it needs it", async () => {
  const file = workspace().path("db");
  const open = () => new (createRequire(file)("node:sqlite").DatabaseSync)(file).exec("create table t (a)");
  expect((await ask({ open }, "open", {})).fault).toContain("uses a database");
  expect(existsSync(file)).toBe(false);
});

test("stops a request, also on a connection that was opened before the call", async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests))).listen(0, "127.0.0.1");
  await once(server, "listening");
  const get = async () => (await fetch(`http://127.0.0.1:${server.address().port}`)).text();
  const answers = [await ask({ get }, "get", {}), await get()];
  await new Promise((resolve) => setTimeout(resolve, 50));
  answers.push(await ask({ get }, "get", {}));
  server.close().closeAllConnections();
  const stopped = { fault: expect.stringContaining("uses the network") };
  expect([answers, requests]).toEqual([[stopped, "1", stopped], 1]);
});
