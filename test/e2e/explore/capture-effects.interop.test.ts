import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

const ORIGINAL = ["--", "node", CLI, "serve", "adapter.py"];
const DOUBLE = "def double(n): return 2 * n\n";

/** A project with real data, whose library is `lib`. */
function projectWith(library: string, files = {}) {
  return workspace({
    "data/keep.txt": "precious",
    "lib.py": DOUBLE + library,
    "adapter.py": "import lib\nfrom invigil import *\nserve(name='lib', kinds=kinds_of(lib), refuses=BaseException)",
    ...files,
  });
}

async function captured(library: string, checks: string, files = {}, env = {}) {
  const imports = "import asyncio, os, shutil, sys, lib\nfrom unittest import mock\nlib.double(21)\n";
  const space = projectWith(library, { "checks.py": imports + checks, ...files });
  const { status, stdout, output } = await space.invigil(["capture", "lib", "--", "checks"], { env });
  expect(status, output).toBe(0);
  expect(space.read("data/keep.txt")).toBe("precious");
  const kinds = readdirSync(space.path("calls"))
    .filter((name) => name !== ".captured")
    .map((name) => name.replace(".jsonl", ""));
  return { space, stdout, kinds: kinds.sort() };
}

describeWith(["python"], "capture and side effects", () => {
  test("leaves out a call that met a mock, however the mock was put there", async () => {
    // Were one of these calls made again, it would remove the data, in a way that no audit event shows.
    const other = `import ctypes
unlink = ctypes.CDLL(None).unlink
def remove(path): return unlink(path.encode())
def deep(path): return remove(path)
class Disk:
    def remove(self, path): return remove(path)`;
    const library = `import os, other
from other import remove
DRY, disk, hooks = False, other.Disk(), {"remove": remove}
def patched(path): other.remove(path)
def imported(path): remove(path)
def nested(path): other.deep(path)
def method(path): disk.remove(path)
def builtin(path): other.remove(path)
def table(path): hooks["remove"](path)
def flag(path): DRY or remove(path)
def variable(path): os.getenv("DRY") or remove(path)
def lazy(path):
    import other
    other.remove(path)
def steps(path): yield other.deep(path)
async def later(path): other.deep(path)
class Store:
    def __init__(self, path): other.deep(path)
    def size(self): return 0`;
    const checks = `path = "data/keep.txt"
with mock.patch("other.remove"):
    lib.patched(path); lib.nested(path); list(lib.steps(path)); asyncio.run(lib.later(path))
    store = lib.Store(path)
store.size()
with mock.patch("lib.remove", lambda path: None): lib.imported(path)
with mock.patch.object(lib.other.Disk, "remove", autospec=True): lib.method(path)
with mock.patch("other.remove", [].append): lib.builtin(path)
with mock.patch.dict(lib.hooks, remove=lambda path: None): lib.table(path)
with mock.patch("lib.DRY", True): lib.flag(path)
with mock.patch.dict(os.environ, DRY="1"): lib.variable(path)
with mock.patch.dict(sys.modules, other=mock.MagicMock()): lib.lazy(path)
with mock.patch("other.remove"): lib.double(4)`;
    const { kinds, stdout, space } = await captured(library, checks, { "other.py": other });
    expect(kinds).toEqual(["double"]);
    expect(space.read("calls/double.jsonl")).toBe('{"n":21}\n{"n":4}\n');
    expect(stdout).toContain("! patched  0 inputs\n    1 call left out: the tests had replaced other.remove");
    expect(stdout).toContain("! table  0 inputs\n    1 call left out: it ran a mock");
    expect(stdout).toContain("its Store went through a call that had mocks");
    expect(stdout).toContain("13 calls left out");
  });

  test("leaves out every input of a kind that has side effects, or may have", async () => {
    const library = `import shutil
def save(path):
    if path: open(path, "w").close()
def purge(folder, dry): return dry or shutil.rmtree(folder)
def wipe(path, dry):
    from os import remove
    return dry or remove(path)
def load(path): return open(path).read()`;
    const checks = `lib.save(""); lib.purge("data", True); lib.wipe("data", True); lib.load("data/keep.txt")
os.makedirs("sandbox/data"); os.chdir("sandbox"); lib.save("data/keep.txt"); lib.load("./data/keep.txt")`;
    const { kinds, stdout, space } = await captured(library, checks);
    expect(kinds).toEqual(["double", "load"]);
    expect(space.read("calls/load.jsonl")).toBe('{"path":"data/keep.txt"}\n');
    expect(stdout).toContain("2 calls left out: it has side effects: on some input it writes or removes a file");
  });

  test("keeps a call that logs, warns, prints, imports, caches, or uses threads and memory", async () => {
    const library = `import asyncio, functools, io, logging, os, sqlite3, sys, warnings
from concurrent.futures import ThreadPoolExecutor
_table = None
def noisy(n): logging.warning("w"); warnings.warn("w"); print(n); sys.stderr.write("e"); return n
def named(n): return os.path.basename("a/b".replace("b", "c"))
def late(n):
    import late_module
    return late_module.same(n)
@functools.cache
def cached(n):
    global _table
    _table = _table or {}
    return _table.setdefault(n, n)
def pooled(n):
    with ThreadPoolExecutor() as pool: return pool.submit(abs, n).result()
def looped(n): return asyncio.run(asyncio.to_thread(abs, n))
def memory(n): return io.StringIO().write("a") + sqlite3.connect(":memory:").execute("select 1").fetchone()[0]`;
    const names = ["cached", "late", "looped", "memory", "named", "noisy", "pooled"];
    const checks = `import logging
class Collect(logging.Handler):
    def emit(self, record): pass
logging.getLogger().addHandler(Collect())
${names.map((name) => `lib.${name}(1); lib.${name}(2)`).join("\n")}`;
    const { stdout } = await captured(library, checks, { "late_module.py": "def same(n): return n" });
    expect(stdout).toContain("15 inputs from 15 calls, 15 new\n");
  });

  test("imports no submodule to its end that would act as it is imported", async () => {
    const space = workspace({
      "data/keep.txt": "precious",
      "pack/__init__.py": DOUBLE,
      "pack/reset.py": "import shutil\nshutil.rmtree('data', ignore_errors=True)",
      "checks.py": "import pack\npack.double(1)",
    });
    const { stdout } = await space.invigil(["capture", "pack", "--", "checks"]);
    expect(stdout).toContain("! reset  not watched: importing it writes or removes a file");
    expect(space.read("data/keep.txt")).toBe("precious");
  });

  test("kinds_of stops each kind of side effect before it happens, and none is recorded", async () => {
    const acts = {
      remove: "shutil.rmtree('data')",
      write: "pathlib.Path('data/keep.txt').write_text('')",
      swallowed: "quietly(lambda: os.remove('data/keep.txt'))",
      held: "held.write('x'); held.flush()",
      printed: "print('x', file=held, flush=True)",
      descriptor: "os.write(held.fileno(), b'x')",
      database: "db.execute('create table t (a)')",
      process: "subprocess.run([sys.executable, '-c', 'open(\"made\", \"w\")'])",
      shell: "os.system('echo > made')",
      socket: "socket.create_connection(server.getsockname())",
      connected: "client.send(b'x')",
      thread: "t = threading.Thread(target=os.mkdir, args=['made']); t.start(); t.join()",
      pool: "pool.submit(os.mkdir, 'made').exception()",
      exit: "atexit.register(os.mkdir, 'made')",
      again: "quietly(lambda: held.write('x')); held.write('y'); held.flush()",
      finalizer: "weakref.finalize(pool, os.mkdir, 'made')",
      steps: "yield os.mkdir('made')",
    };
    const library = `import asyncio, atexit, os, pathlib, shutil, socket, sqlite3, subprocess, sys, threading, weakref
from concurrent.futures import ThreadPoolExecutor
held, db, pool = open("data/keep.txt", "a"), sqlite3.connect("data/db"), ThreadPoolExecutor(1)
pool.submit(int).result()
server = socket.create_server(("127.0.0.1", 0))
client = socket.create_connection(server.getsockname())
def quietly(act):
    try: act()
    except BaseException: pass
class _Cycle:
    def __init__(self): self.me = self
    def __del__(self, mkdir=os.mkdir): mkdir("made")
def cycle(): _Cycle()
async def task(): await asyncio.gather(asyncio.to_thread(os.mkdir, "made"))
${Object.entries(acts)
  .map(([name, act]) => `def do_${name}(): ${act}`)
  .join("\n")}`;
    const kinds = ["task", ...Object.keys(acts).map((name) => `do_${name}`)];
    const inputs = Object.fromEntries(kinds.map((kind) => [`in/${kind}.jsonl`, "{}"]));
    const space = projectWith(library, { ...inputs, "in/double.jsonl": '{"n":1}', "in/cycle.jsonl": "{}" });
    const { stdout } = await space.invigil(["record", "s.json", "--inputs", "in", ...ORIGINAL]);
    expect(stdout).toContain(`2 oracles recorded, ${kinds.length} cases not recorded`);
    expect(stdout).toContain("give this kind a handler of your own");
    expect([space.read("data/keep.txt"), space.read("data/db"), existsSync(space.path("made"))]).toEqual([
      "precious",
      "",
      false,
    ]);
  });

  test("a handler of the user's own may act, beside those of kinds_of", async () => {
    const space = projectWith("def save(path): open(path, 'w').close()", {
      "adapter.py": `import lib\nfrom invigil import *
serve(name="lib", kinds={**kinds_of(lib), "save": lambda given: lib.save(**given)})`,
      "in/double.jsonl": '{"n":1}',
      "in/save.jsonl": '{"path":"made"}',
    });
    const { status } = await space.invigil(["record", "s.json", "--inputs", "in", ...ORIGINAL]);
    expect([status, existsSync(space.path("made"))]).toEqual([0, true]);
  });
});

describeWith(["python"], "capture and state", () => {
  test("writes only calls that answer alike alone and in any order", async () => {
    const library = `import decimal, itertools, os
_unit, _names, _ids = "m", {}, itertools.count()
def choose(unit):
    global _unit
    _unit = unit
def show(n): return f"{n} {_unit}"
def register(name): _names[name] = 1
def knows(name): return name in _names
def digits(n): decimal.getcontext().prec = n
def third(): return str(decimal.Decimal(1) / 3)
def ticket(name): return next(_ids)
def nonce(): return os.urandom(8).hex()`;
    const checks = `lib.show(3); lib.choose("ft"); lib.show(3); lib.choose("m")
lib.knows("a"); lib.register("a"); lib.third(); lib.digits(3); lib.nonce()
for name in "abcdef": lib.ticket(name)`;
    const { space, kinds, stdout } = await captured(library, checks);
    expect(kinds).toEqual(["choose", "double", "knows", "show", "third"]);
    expect(space.read("calls/choose.jsonl")).toBe('{"unit":"m"}\n');
    expect(stdout).toContain("! register  0 inputs\n    1 call left out: it changes what later calls answer");
    expect(stdout).toContain("! nonce  0 inputs\n    1 call left out: its answer changes from one run to the next");
    await space.invigil(["record", "s.json", "--inputs", "calls", ...ORIGINAL]);
    expect((await space.invigil(["run", "s.json", "--isolate", "process", ...ORIGINAL])).output).toContain("6 pass");
  });

  test("leaves out a call that disturbs only itself, and one that seldom answers otherwise", async () => {
    const library = `import os
_seen = set()
def is_new(key): return key not in _seen and not _seen.add(key)
def collect(item, into=[]): return into.append(item) or len(into)
def sample(odds): return os.urandom(8).hex() if odds == 1 else odds > 0 and os.urandom(1)[0] < 24`;
    const checks = `lib.is_new("a"); lib.is_new("b"); lib.collect(1)
for odds in range(3): lib.sample(odds)`;
    const { kinds, space } = await captured(library, checks);
    expect(kinds).toEqual(["double", "sample"]);
    expect(space.read("calls/sample.jsonl")).toBe('{"odds":0}\n');
  });

  test("notices a change inside another library's object", async () => {
    const library = `import hashlib, io
class Sum:
    def __init__(self): self.hash = hashlib.md5()
    def add(self, text): self.hash.update(text.encode())
    @property
    def hex(self): return self.hash.hexdigest()
class Page:
    def __init__(self): self.out = io.StringIO()
    def add(self, text): self.out.write(text)
    def text(self): return self.out.getvalue()`;
    const checks = `s = lib.Sum(); s.add("a"); s.hex
p = lib.Page(); p.add("a"); p.text(); p.text(); p.out.write("b"); p.text()`;
    const { space, stdout } = await captured(library, checks);
    expect(space.read("calls/Sum.hex.jsonl")).toBe(
      '{"self":{"$Sum":{},"after":[{"Sum.add":{"text":"a"}}]},"invigil.strict":true}\n',
    );
    expect(space.read("calls/Page.text.jsonl")).toBe(
      '{"self":{"$Page":{},"after":[{"Page.add":{"text":"a"}}]},"invigil.strict":true}\n',
    );
    expect(stdout).toContain("1 call left out: its Page was changed");
  });

  test("leaves out and counts a call whose input holds a secret, in any spelling", async () => {
    const checks = `import base64
token = os.environ["SHOP_TOKEN"]
for text in ("plain", token, [{"auth": "Bearer " + token}], base64.b64encode(token.encode()).decode()): lib.size(text)
lib.Client(token).name()`;
    const library = `def size(text): return len(text)
class Client:
    def __init__(self, token): pass
    def name(self): return "c"`;
    const { space, kinds, stdout } = await captured(library, checks, {}, { SHOP_TOKEN: 'dümmy"token-1234' });
    expect([kinds, space.read("calls/size.jsonl")]).toEqual([["double", "size"], '{"text":"plain"}\n']);
    expect(stdout).toContain("+ size  1 input\n    3 calls left out: an argument holds a secret");
  });
});
