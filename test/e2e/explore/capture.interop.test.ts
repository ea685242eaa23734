import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

const PACKAGE = {
  "shop/__init__.py": "from ._text import label\nfrom .money import Price\n",
  "shop/__main__.py": "raise SystemExit('never imported')",
  "shop/paths.py": "from pathlib import Path\nfrom ._text import hidden\n__all__ = ['Path']",
  "shop/windows.py": "import no_such_module",
  "shop/_text.py": `from functools import lru_cache
@lru_cache
def label(text, /, *more, sep=" ", **rest): return sep.join([text, *more, *rest])
def hidden(): pass
`,
  "shop/money.py": `from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple
from ._text import label
class Bad(ValueError): pass
class Unit(Enum):
    EURO = 1
class _Ordered:
    def __lt__(self, other): return self.key < other.key if isinstance(other, _Ordered) else NotImplemented
class Price(_Ordered):
    __slots__ = ("cents",)
    def __init__(this, cents):
        if cents < 0: raise Bad()
        this.cents = cents
    def __str__(self): return label(str(self.cents), "ct")
    def __repr__(self): return "Price"
    @cached_property
    def key(self): return self.cents
    @property
    def euros(self): return self.cents / 100
    @classmethod
    def free(cls): return cls(0)
    @staticmethod
    def unit(unit): return unit
class Basket:
    items = ()
    def add(self, price): self.items = (*self.items, price)
    def each(self):
        for item in self.items: yield item.euros
    async def count(self): return len(self.items)
@dataclass
class Tax:
    rate: int
class Pair(NamedTuple):
    a: int
    def twice(self): return {self.a, 2 * self.a}
def price(text): return Price(int(text))
def same(x): return x
`,
  "adapter.py": "import shop\nfrom invigil import *\nserve(name='shop', kinds=kinds_of(shop), refuses=Exception)",
};
const IMPORTS = "import asyncio\nfrom shop import *\nfrom shop.money import *\n";
const ORIGINAL = ["--", "node", CLI, "serve", "adapter.py"];

async function captured(checks: string, files = {}) {
  const space = workspace({ ...PACKAGE, "checks.py": IMPORTS + checks, ...files });
  const again = () => space.invigil(["capture", "shop", "--", "checks"]);
  return { ...(await again()), space, again };
}

/** Each captured call, with what the library answers when it is replayed. */
async function replayed(checks: string) {
  const { space, status, output } = await captured(checks);
  expect(status, output).toBe(0);
  const recording = await space.invigil(["record", "s.json", "--inputs", "calls", ...ORIGINAL]);
  expect(recording.status, recording.output).toBe(0);
  return space.json("s.json").cases.map(({ kind, input, expect }) => [kind, input, expect.error ?? expect.value]);
}

const STRICT = { "invigil.strict": true };
const price = (cents: number) => ({ $Price: { cents } });

describeWith(["python"], "capture", () => {
  test("keeps a package's functions, constructors, methods and properties, and none of its own calls", async () => {
    const checks = `
a, b = Price(1), price("250")
assert a < b and a < b and str(a) == "1 ct" and b.euros == 2.5
Price.free(); a.unit(Unit.EURO); Tax(7); Pair(2).twice()
label("a", "b", sep="-", c=1); label.cache_clear()
try: Price(-1)
except Bad: pass`;
    const parsed = { "$money.price": { text: "250" } };
    expect(await replayed(checks)).toEqual([
      ["Price.__lt__", { self: price(1), other: parsed, ...STRICT }, true],
      ["Price.__str__", { self: price(1), ...STRICT }, "1 ct"],
      ["Price.euros", { self: parsed, ...STRICT }, 2.5],
      ["Price.free", {}, "0 ct"],
      ["Price", { cents: 1 }, "1 ct"],
      ["Price", { cents: -1 }, "Bad"],
      ["Price.unit", { unit: { "$money.Unit.EURO": {} }, ...STRICT }, "EURO"],
      ["label", { text: "a", more: ["b"], sep: "-", rest: { c: 1 } }, "a-b-c"],
      ["money.Pair", { a: 2, ...STRICT }, [2]],
      ["money.Pair.twice", { self: { "$money.Pair": { a: 2 } }, ...STRICT }, { "invigil.set": [2, 4] }],
      ["money.Tax", { rate: 7 }, { rate: 7 }],
      ["money.price", { text: "250" }, "250 ct"],
    ]);
  });

  test("writes an object with the calls that changed it", async () => {
    const calls = await replayed(
      "b = Basket(); b.add(Price(50)); b.add(Price(200)); list(b.each()); asyncio.run(b.count())",
    );
    const after = [50, 200].map((cents) => ({ "money.Basket.add": { price: price(cents) } }));
    const self = { "$money.Basket": {}, after };
    expect(calls).toContainEqual(["money.Basket.each", { self, ...STRICT }, [0.5, 2]]);
    expect(calls).toContainEqual(["money.Basket.count", { self, ...STRICT }, 2]);
    expect(calls.map(([kind]) => kind)).not.toContain("Price.euros");
  });

  test("says what it left out and why, and keeps exact values", async () => {
    const { stdout, status, space } = await captured(`
loop = []; loop.append(loop)
for x in (1.0, [2**70, "\\ud800"], range(1), range(2), loop): same(x)
try: same()
except TypeError: pass
p = Price(1); repr(p); p.__lt__(1); p.cents = 2; p.euros
class Mine(Price): pass
str(Mine(1))
b = Basket()
for n in range(150): b.add(n)
b = Basket(); b.add(1); Basket.__new__(Basket).each()`);
    expect(status).toBe(0);
    expect(space.read("calls/money.same.jsonl")).toBe(
      '{"x":1.0,"invigil.strict":true}\n{"x":[1180591620717411303424,"\\ud800"],"invigil.strict":true}\n',
    );
    for (const line of [
      "2 calls left out: JSON cannot hold an argument of type range",
      "contains itself",
      "the arguments do not fit its parameters",
      "! Price.__repr__  0 inputs\n    1 call left out: its result means something only in Python",
      "! Price.__lt__  0 inputs\n    1 call left out: it returned NotImplemented",
      "! Price.euros  0 inputs\n    1 call left out: its Price was changed",
      "a class that is not a public one",
      "no captured call returned its Basket",
      "50 calls left out: its Basket took more than 100 calls to make",
      "! windows  not watched: cannot be imported: ModuleNotFoundError",
      "! paths.Path  not watched: it is a class of pathlib",
      "Never called by the tests: Price.free, ",
    ]) {
      expect(stdout).toContain(line);
    }
    expect(stdout).not.toContain("hidden");
  });

  test("only adds to the files that are there", async () => {
    const mine = '\ufeff// mine\r\n{ "x": 1 }\r\n{"x":"by hand"}';
    const files = { "calls/money.same.jsonl": mine, "calls/LABEL.jsonl": "1", "calls/notes.txt": "keep" };
    const { space, again } = await captured("same(1); same(2); same(2); label('a')", files);
    expect((await again()).stdout).toContain("calls: 3 inputs from 4 calls, 0 new");
    expect(space.read("calls/money.same.jsonl")).toBe(`${mine}\r\n{"x":2}\r\n`);
    expect(["LABEL.jsonl", "label~2.jsonl", "notes.txt"].map((name) => space.read(`calls/${name}`))).toEqual([
      "1",
      '{"text":"a"}\n',
      "keep",
    ]);
    expect(readdirSync(space.path("calls")).filter((name) => name !== ".captured")).toHaveLength(4);
  });

  test("keeps the calls of tests that fail, and exits 1", async () => {
    const { status, stderr, space } = await captured("same(1); raise SystemExit(3)");
    expect([status, space.read("calls/money.same.jsonl")]).toEqual([1, '{"x":1}\n']);
    expect(stderr).toContain("checks exited with status 3");
  });

  test.skipIf(process.platform === "win32").each(["SIGINT", "SIGTERM"])("keeps the calls before a %s", async (name) => {
    const { stderr, space } = await captured(
      `import os, signal, time; same(1); os.kill(os.getppid(), signal.${name}); time.sleep(60); same(2)`,
    );
    expect(space.read("calls/money.same.jsonl")).toBe('{"x":1}\n');
    expect(stderr).toContain(`checks was ended by ${name}`);
  });

  test("takes a private attribute that a function fills for a cache, and a public one for a change", async () => {
    const box = `class Box:
    def __init__(self): self.item = self._size = None
    def get(self): return self.item
def measure(box): box._size = 1
def fill(box): box.item = 1`;
    const checks = "from shop.box import *; b = Box(); measure(b); b.get(); fill(b); b.get()";
    const { stdout } = await captured(checks, { "shop/box.py": box });
    expect(stdout).toContain("box.Box.get  1 input\n    1 call left out: its Box was changed");
  });

  test("takes a script, and tests inside the package are not the library", async () => {
    const space = workspace({ ...PACKAGE, "shop/tests/check.py": `${IMPORTS}import sys; same(sys.argv[1:])` });
    await space.invigil(["capture", "shop", "--out", "a", "--", "shop/tests/check.py", "-v"]);
    space.write("run.py", "import shop.tests.check");
    await space.invigil(["capture", "shop", "--out", "a", "--", "run"]);
    expect(space.read("a/money.same.jsonl")).toBe(
      '{"x":["-v"],"invigil.strict":true}\n{"x":[],"invigil.strict":true}\n',
    );
  });

  test.each([
    [["shop", "--", "idle"], "no call of shop was captured\n  Only calls of public names"],
    [["shop", "--", "failing"], "no call of shop was captured\n  The test runner failed"],
    [["shop", "--", "abrupt"], "Python exited with status 0 before"],
    [["shoe", "--", "idle"], "cannot import shoe: ModuleNotFoundError"],
    [["shop", "--", "no_runner"], "cannot import no_runner"],
    [["shop", "--", "gone.py"], "gone.py  cannot be read"],
    [["shop", "--", "python3", "-m", "idle"], "is not a module that runs tests"],
    [["shop"], "needs a test runner"],
    [["shop/money.py", "--", "idle"], "is not the name of a module"],
    [["shop", "--out", "idle.py", "--", "idle"], "idle.py is not a folder"],
    [["shop", "--out", "bad", "--", "idle"], "label.jsonl:1"],
    [["shop", "--python", "./none", "--", "idle"], 'cannot start "./none"'],
  ])("exits 2 and writes nothing: %j", async (args, message) => {
    const files = {
      "idle.py": "",
      "failing.py": "raise SystemExit(3)",
      "abrupt.py": "import os; os._exit(0)",
      "bad/label.jsonl": "prose",
    };
    const space = workspace({ ...PACKAGE, ...files });
    const { status, stderr } = await space.invigil(["capture", ...args]);
    expect([status, existsSync(space.path("calls"))]).toEqual([2, false]);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/Traceback|internal error/);
  });

  test("an input that is not a call is a fault, even if every error counts as a refusal", async () => {
    const space = workspace({
      ...PACKAGE,
      "adapter.py": PACKAGE["adapter.py"].replace("Exception", "[TypeError, ValueError]"),
      "in/Price.jsonl": '{}\n{"cents":1,"more":2}\n[1]',
      "in/Price.euros.jsonl": '{"self":1}\n{"self":{"$Price":{"cents":1},"after":[1]}}',
    });
    const { stdout } = await space.invigil(["record", "s.json", "--inputs", "in", ...ORIGINAL]);
    expect(stdout).toContain("0 oracles recorded, 5 cases not recorded");
    expect(stdout).toContain("it has no parameter 'more'");
  });
});
