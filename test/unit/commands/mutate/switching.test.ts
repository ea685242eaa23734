import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { languageOf } from "../../../../src/commands/mutate/languages.ts";
import { functionNameFor, withProbes } from "../../../../src/commands/mutate/probes.ts";
import { mutatedText, parseSource } from "../../../../src/commands/mutate/source.ts";
import { switchesFor } from "../../../../src/commands/mutate/switching/switched-mutants.ts";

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
