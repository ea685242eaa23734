import { describe, expect, test } from "vitest";
import { languageOf } from "../../../../src/commands/mutate/languages.ts";
import { literalsNear } from "../../../../src/commands/mutate/nearby-inputs.ts";
import { mutatedText, parseSource } from "../../../../src/commands/mutate/source.ts";

const parse = (name, text) => parseSource({ name, path: name, text, language: languageOf(name) });

/** What one operator makes of `code`, which stands at the `@` of `frame`. */
async function mutantsOf([name, frame], operator, code) {
  const [before, after] = frame.split("@");
  const { mutants, unreadLine } = await parse(name, before + code + after);
  expect(unreadLine).toBeUndefined();
  return mutants
    .filter(
      (each) => each.operator === operator && each.from >= before.length && each.to <= before.length + code.length,
    )
    .map((each) => mutatedText(each).slice(before.length, -after.length));
}

const JS = ["a.js", "function f() { @; z(); }"];
const TS = ["a.ts", "function f<T>(x: Array<1>): void { @; z(); }"];
const PY = ["a.py", "def f():\n    @\n    z()\n"];
const GO = ["a.go", "package a\nfunc f() {\n@\nz()\n}\n"];
const RS = ["a.rs", "fn f() { @; z(); }"];
const JAVA = ["A.java", "class A { void f() { @; z(); } }"];

describe.each([[JS], [TS], [PY], [GO], [RS], [JAVA]])("in %s", (language) => {
  test.each([
    ["boundary", "g(a < b, a >= b)", ["g(a <= b, a >= b)", "g(a < b, a > b)"]],
    ["negated condition", "g(a == b)", ["g(a != b)"]],
    ["arithmetic", "g(a + b * c)", ["g(a - b * c)", "g(a + b / c)"]],
    ["arithmetic", "a += b", ["a -= b"]],
    ["arithmetic", 'g("a" + b)', []],
    ["constant", "g(0x10)", ["g(0x11)", "g(0xf)"]],
    ["constant", "g(0)", ["g(1)", "g((-1))"]],
    ["constant", 'g("1 < 2")', []],
  ])("%s: %s", async (operator, code, expected) => {
    expect(await mutantsOf(language, operator, code)).toEqual(expected);
  });
});

test.each([
  [JS, "negated condition", "if (a) g()", ["if (!(a)) g()"]],
  [JS, "negated condition", "if (!a) g()", ["if (a) g()"]],
  [JS, "dropped condition", "g(a ? b : c)", ["g(true ? b : c)", "g(false ? b : c)"]],
  [JS, "dropped condition", "while (a) g()", ["while (false) g()"]],
  [JS, "dropped condition", "g(a && b && c)", ["g(true && b && c)", "g(a && true && c)", "g(a && b && true)"]],
  [JS, "connective", "g(a || b)", ["g(a && b)"]],
  [JS, "constant", "g(1n, true)", ["g(2n, true)", "g(0n, true)", "g(1n, false)"]],
  [JS, "dropped statement", "if (a) throw b; 'directive'; return c;", ["if (a) ; 'directive'; return c;"]],
  [JS, "negated condition", "g(typeof!a)", ["g(typeof a)"]],
  [JS, "arithmetic", "g(a-+b)", ["g(a+ +b)"]],
  [TS, "constant", "let a: 1 | 2 = b; type C = 3", []],
  [PY, "negated condition", "g(a not in b, a is None)", ["g(a in b, a is None)", "g(a not in b, a is not None)"]],
  [PY, "dropped condition", "g(a if b else c)", ["g(a if True else c)", "g(a if False else c)"]],
  [PY, "connective", "g(a and b)", ["g(a or b)"]],
  [PY, "dropped statement", "raise E from None", ["pass"]],
  [PY, "dropped statement", '"""Text."""', []],
  [GO, "dropped condition", "if a := g(); a {}", ["if a := g(); (true || a) {}", "if a := g(); false && (a) {}"]],
  [GO, "dropped statement", "for ; ; i++ { g() }", ["for ; ; i++ { {} }"]],
  [GO, "boundary", "c = true\nfor a < b {}", ["c = true\nfor a <= b {}"]],
  [GO, "boundary", "c = false // not true\nfor a < b {}", ["c = false // not true\nfor a <= b {}"]],
  [GO, "constant", "g('[')", ["g('\\\\')", "g('Z')"]],
  [RS, "constant", "g(a.0, 0u8, b'a')", ["g(a.0, 1u8, b'a')", "g(a.0, 0u8, b'b')", "g(a.0, 0u8, b'`')"]],
  [RS, "dropped condition", "if let Some(a) = b { c }", []],
  [RS, "dropped statement", "if a { g(); h() }", ["if a { {} h() }"]],
  [JAVA, "dropped condition", "while (a) g()", ["while (false && (a)) g()"]],
  [JAVA, "constant", "g(1L)", ["g(2L)", "g(0L)"]],
])("in %s, %s: %s", async (language, operator, code, expected) => {
  expect(await mutantsOf(language, operator, code)).toEqual(expected);
});

test("leaves tests and declarations alone", async () => {
  expect(["a_test.go", "a.d.ts", "a.c"].map(languageOf)).toEqual([undefined, undefined, undefined]);
  for (const mark of ["#[cfg(test)]", "#[cfg(all(test, unix))]", "#[ignore] // Slow.\n#[test]", "#[tokio::test]"])
    expect((await parse("a.rs", `${mark}\nfn f() { g(1 < 2); }`)).mutants).toEqual([]);
  expect((await parse("a.rs", "#[cfg(not(test))]\nfn f() { g(); }\n#[test]\nfn t() { g(); }")).mutants).toHaveLength(1);
});

test("gives a mutant its line and column, whatever the line ends and characters before it", async () => {
  const [{ start, end }] = (await parse("a.js", "// 😀\r\nlet é = a < b;\r\n")).mutants;
  expect([start, end]).toEqual([
    { line: 2, column: 11 },
    { line: 2, column: 12 },
  ]);
});

test("names the first line that it cannot read, and still mutates the others", async () => {
  const { unreadLine, mutants } = await parse("a.js", "let a = b < c;\nlet = = ;\n");
  expect([unreadLine, mutants[0].replacement]).toEqual([2, "<="]);
});

test("puts a trap after what must come first in a file", async () => {
  expect((await parse("a.js", "#!/usr/bin/env node\nf();")).trapped).toMatch(/^#!.*\n.*throw.*\nf\(\);$/);
  const python = '"""Text."""\r\nfrom __future__ import annotations\r\nf()\r\n';
  expect((await parse("a.py", python)).trapped).toMatch(/annotations\r\nraise .*\nf\(\)/);
});

test.each([
  ["a.rs", "const fn f() {} fn g() { #![allow(x)]@ }"],
  ["A.java", "class A { A() { super(new B() { void f() {@} });@ } A(int a) {@} }"],
])("puts traps where they compile in %s", async (name, marked) => {
  const { trapped, language } = await parse(name, marked.replaceAll("@", ""));
  expect(trapped.replaceAll(language.trap.code, "@")).toBe(marked);
});

test("seeds a search with the nearest constants, and with characters that are tested one after another", async () => {
  const { mutants } = await parse("a.js", `let a = "far";${" ".repeat(99)}if (s[i] === 0xd && s[i + 1] === 0xa) f();`);
  const mutant = mutants.find(({ replacement }) => replacement === "0xe");
  expect(literalsNear(mutant)).toEqual([13n, 1n, 10n, "\r\n", "far"]);
});

test.each([
  [
    "a.js",
    "const n = 1, f = (a) => a + 2;\nclass A { g() { return () => 3; } }",
    /1, f = \(a\) => .*throw.* : a \+ 2;\n.*g\(\) \{ if .*throw.* return \(\) => 3/,
  ],
  [
    "a.py",
    "n = 1\ndef f(a): return a + 2\nclass A:\n  def g(self):\n    return 3\nm = n",
    /1\ndef f\(a\): raise .*\n+class A:\n {2}def g\(self\): raise .*\n+m = n$/,
  ],
  [
    "a.go",
    "package a\nvar n = 1\nfunc f(a int) int { return a + 2 }\nfunc (A) g() int { return 3 }",
    /1\nfunc f.*panic.* return a \+ 2 \}\nfunc \(A\).*panic/,
  ],
])("puts a trap in each function of %s, and knows the mutants in them", async (name, text, trapped) => {
  const { calls, mutants } = await parse(name, text);
  expect(calls.trapped).toMatch(trapped);
  const constants = (some) => some.filter(({ operator }) => operator === "constant").length;
  expect([constants(mutants), constants(calls.mutants)]).toEqual([6, 4]);
});
