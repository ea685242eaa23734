import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { languageOf } from "../../../../src/commands/mutate/languages.ts";
import { functionNameFor, withProbes } from "../../../../src/commands/mutate/probes.ts";
import { mutatedText, parseSource } from "../../../../src/commands/mutate/source.ts";
import { areStateless } from "../../../../src/commands/mutate/switching/imports.ts";
import { switchesFor } from "../../../../src/commands/mutate/switching/switches.ts";

const NAME = functionNameFor("a.js");

/** What `f` gives or throws for some inputs. */
function behaviour(text, on?) {
  const context = { [NAME]: Object.assign((at) => at === on, { on }) };
  const each = "(n) => { try { return f(n); } catch (error) { return error.name; } }";
  return runInNewContext(`${text}\n;JSON.stringify([0, 1, 2, 3, 7].map(${each}))`, context);
}

test.each([
  "function f(n) { if (n > 2) return 1; else if (n) n += 2; else throw new RangeError(); return n * 3; }",
  "function f(n) { 'use strict'; let a = /* one */ n + 1, b = a << 1; return [a, b, this === undefined]; }",
  "const f = (n) => n > 2 || // why\n n === 1 && !(n % 2) || n < 1 ? n - 1 : n ?? 4",
  "function f(n) { let s = 1\n outer: for (const a of [1, 2]) for (const b of [3, 4]) { if (b > n) continue outer\n s *= b + a }\n return s\n }",
  "function f(n) { switch (n) { case 1: n--; case 2: n -= 3; break; default: var m = n + 1; } return [n, m]; }",
  "function f(n) { const o = {}; o.a ??= n + 1; o.a ||= 5; o.a &&= o.a - 2; return (n > 1 ? (k) => k + 1 : String)(o.a); }",
  "function* g(n) { const m = yield n + 1; if (!m) yield* [2]; } const f = (n) => [...g(n - 1)]",
  "class A { #n; constructor(n) { this.#n = n + 1; } get n() { return this.#n > 3; } } class B extends A { constructor(n) { super(n * 2); } } const f = (n) => new B(n).n",
  "function f(n) { try { if (n < 2) null.a; n++; } catch { n = 9; } finally { n += 1; } return `${n - 1}`; }",
])("each switch in %j does what its mutant does, and nothing else changes", async (text) => {
  const { mutants, sites } = await parseSource({ name: "a.js", path: "a.js", text, language: languageOf("a.js") });
  const probed = (probes) => withProbes(text, probes, NAME, { at: 0, code: "" });
  const switched = probed(switchesFor(mutants));
  expect([behaviour(switched), behaviour(probed(sites))]).toEqual([behaviour(text), behaviour(text)]);
  const alone = mutants.map((mutant) => behaviour(mutatedText(mutant)));
  expect(mutants.map((_, on) => behaviour(switched, on))).toEqual(alone);
  expect(new Set(alone).size).toBeGreaterThan(2);
});

const parsed = (path, text) => parseSource({ name: path, path, text, language: languageOf(path) });
const isStateless = async (text, others = {}) => {
  const all = await Promise.all(Object.entries({ "/a.ts": text, ...others }).map((file) => parsed(...file)));
  return areStateless(all.slice(0, 1), all);
};

test.each([
  "let R = /^a+$/i, N = 60 * 1000; export function f(s) { let n = 0; const o = { n }; o.n++; return s.replace(/a/g, n) + R.test(s); }",
  "const T = { a: 1, b: -2 }, L: string[] = ['x'], S = new Set(['y']); module.exports = { f: (k) => k in T && T[k] + L.join() + S.has(k) };",
  "export class A { #m = new Map(); static N = 1; put(k) { this.#m.set(k, 1); this.last = k; } } const K = Symbol('k');",
  "import { inspect } from 'node:util'; import type { T } from 'types'; export default { f: () => inspect([]) };",
  "'use strict'; Object.defineProperty(exports, '__esModule', { value: true }); exports.f = f; function f() {}",
])("%j keeps no state", async (text) => expect(await isStateless(text)).toBe(true));

test.each([
  "let n = 0; export const f = () => n++;",
  "let last; export function f(a) { last = a; }",
  "let last; export function f(a) { for (last of a); }",
  "let last; export function f(a) { ({ last } = a); }",
  "export function f(a) { f.cache ??= a; }",
  "export function f(a) { globalThis.a = a; }",
  "const M = new Map(); export const f = (k) => M.get(k);",
  "const T = ['b', 'a']; export const f = () => T.sort()[0];",
  "const T = {}; export function f(k) { T[k] = 1; }",
  "const T = { a: 1 }; export const f = (k) => delete T[k];",
  "const T = { a: 1 }; export const f = (o) => Object.assign(T, o);",
  "const T = { a: [] }; export const f = (k) => T[k].length;",
  "export const T = [];",
  "module.exports = { n: 0, next() { return ++this.n; } };",
  "exports.f = function () { const self = this; self.n = 1; };",
  "export class A { f() { this.constructor.n++; } }",
  "export function f(o) { Object.assign(f, o); }",
  "const seen = []; module.exports = { seen };",
  "export function f() { (f as any).cache ??= 1; }",
  "export function f() { const g = globalThis; g.n = 1; }",
  "const counts = { a: 0 }; export function f(k) { counts[k]!++; }",
  "let a = 0, b = 1; export function f() { return ([a, b] = [b, a + b]); }",
  "const R = /a/y; export const f = (s) => R.test(s);",
  "export const f = (() => { let n = 0; return () => n++; })();",
  "export class A { static seen = []; }",
  "export class A { static f() { this.n = 1; } }",
  "module.exports = { seen: [] };",
  "import { writeFileSync } from 'node:fs';",
  "export const f = () => require('a-package');",
  "export const f = (name) => import(name);",
  "export * from './absent.js';",
])("%j may keep state", async (text) => expect(await isStateless(text)).toBe(false));

test("a file keeps the state of those that it imports", async () => {
  const through = (text) => isStateless("import './b.js';", { "/b.ts": "require('./c');", "/c/index.js": text });
  expect([await through("exports.n = 1;"), await through("exports.list = [];")]).toEqual([true, false]);
});
