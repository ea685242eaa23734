import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { languageOf } from "../../../../src/commands/mutate/languages.ts";
import { withProbes } from "../../../../src/commands/mutate/probes.ts";
import { parseSource } from "../../../../src/commands/mutate/source.ts";

async function probed(name, text, code = "") {
  const { mutants, definitionAt } = await parseSource({ name, path: name, text, language: languageOf(name) });
  const probes = [...new Set(mutants.flatMap(({ probe }) => probe ?? []))];
  return { mutants, probes, text: withProbes(text, probes, "ran", { at: definitionAt, code }) };
}

// Each 7 is in code that runs, and each 9 in code that does not.
test.each([
  "function f(a) { if (a) return 9; else if (a > 7) g(9); else return 7; } f()",
  "function f(a) { return g(); g(9); function g(b = 7) { return b; } } f()",
  "const f = (a) => (b) => a ? 7 : 7, g = () => ({ n: 9 }); f()()",
  "const f = (a) => { if (a) for (;;) if (a) g = () => 9\n return 7 }; f()",
  "let n; outer: for (n of [7]) { for (;;) continue outer; n = 9; } n",
  "let n; switch (7) { case 7: n = 7; break; default: n = 9; } n",
  "class A { n = 7; m() { return 9; } } class B extends A { constructor() { super(7); } } new B().n",
  "let n = 7; do n = 7; while (!n); try { n = 7 } catch { n = 9 } n",
])("probes keep the meaning of %j, and tell which code runs", async (code) => {
  const { mutants, probes, text } = await probed("a.js", code);
  const reached = new Set();
  expect(runInNewContext(text, { ran: (at) => void reached.add(probes[at]) })).toBe(7);
  const constants = mutants.filter(({ operator }) => operator === "constant");
  expect(constants.map(({ probe }) => (!probe || reached.has(probe) ? "7" : "9"))).toEqual(
    constants.map(({ from }) => code[from]),
  );
});

test("in Python, the definition follows what must come first, and a block keeps its indentation", async () => {
  const head = '#!/usr/bin/python\n"""Doc."""\nfrom __future__ import annotations\n';
  const { text } = await probed("a.py", `${head}def f(a):\n\tif a: a = 1; g()\n\telif(a): return 2\n`, "DEF\n");
  expect(text).toBe(
    `${head}DEF\ndef f(a):\n\tran(0)\n\tif a: ran(1); a = 1; ran(2); g()\n\telif ran(3) or ((a)): ran(4); return 2\n`,
  );
});

test("dropping a yield has an effect even where it never runs", async () => {
  const { mutants } = await probed("a.py", "def f():\n    return\n    a = yield b\n");
  expect(mutants.at(-1)).toMatchObject({ replacement: "pass", start: { line: 3 }, probe: undefined });
});
