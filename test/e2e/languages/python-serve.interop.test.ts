import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PYTHON } from "../../../scripts/python-env.ts";
import { CLI, exec, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

const adapter = (code, options) => `from invigil import *\n${code}\nserve(name="test", ${options})\n`;
const linesOf = (requests) => requests.map((each, at) => `${JSON.stringify({ id: at + 1, ...each })}\n`).join("");
const asking = (...inputs) => inputs.map((input) => ({ kind: "f", input }));

async function serve(text, requests, { project = workspace(), args = [], env = {} } = {}) {
  project.write("conformance/adapter.py", text);
  const input = typeof requests === "string" ? requests : linesOf(requests);
  const command = [CLI, "serve", "conformance/adapter.py", ...args];
  const result = await exec(process.execPath, command, {
    cwd: project.folder,
    input,
    env: { VIRTUAL_ENV: "", ...env },
  });
  const [greeting, ...answers] = result.stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  return { ...result, greeting, answers: answers.sort((a, b) => a.id - b.id).map(({ id: _, ...rest }) => rest) };
}

/** Each input is a Python expression. */
const evaluate = (options, expressions, code = "") =>
  serve(
    adapter(
      `import decimal, json, sys\ndef throw(error): raise error\n${code}`,
      `kinds={"f": lambda text: eval(text)}, ${options}`,
    ),
    asking(...expressions),
  );
const fault = (words) => ({ fault: expect.stringContaining(words) });

describeWith(["python"], "serve() in Python", () => {
  test("greets with its options", async () => {
    const { greeting } = await evaluate('version="1", features=[], info={"a": 1}', []);
    expect(greeting).toEqual({ invigil: 1, name: "test", version: "1", features: [], info: { a: 1 } });
  });

  test("takes no bug for a refusal, even if refuses names Exception", async () => {
    const bugs = ["nameless", "None.x", "{}[1]", "[][0]", "1 + ''", "1 / 0", "throw(GeneratorExit())", "{1}"];
    const { answers } = await evaluate("refuses=Exception", ["int('x')", ...bugs]);
    expect(answers[0].error.name).toBe("ValueError");
    expect(answers.slice(1).map(Object.keys)).toEqual(bugs.map(() => ["fault"]));
    expect(answers[1].fault).toMatch(/^NameError: /);
  });

  test("takes no bug for a refusal under another base class, or inside a group", async () => {
    const raised = ["throw(RuntimeError())", "deep()", "throw(NotImplementedError())", "1 / 0", "list(stray())"];
    const code = "def deep(): deep()\ndef stray(): yield next(iter([]))";
    const { answers } = await evaluate("refuses=[RuntimeError, ArithmeticError]", raised, code);
    expect(answers.flatMap(Object.keys)).toEqual(["error", "fault", "fault", "fault", "fault"]);
    const groups = ["ValueError", "KeyError"].map((name) => `throw(ExceptionGroup("", [${name}()]))`);
    expect((await evaluate("refuses=Exception", groups)).answers.flatMap(Object.keys)).toEqual(["error", "fault"]);
  });

  test("a built-in class covers no error of the system or of the loader, unless it is one", async () => {
    const project = workspace({ "broken.py": "def (", "failing.py": "int('x')" });
    const code = `def throw(error): raise error
class Own(OSError): pass
def handling(message):
    try: open("missing")
    except OSError as error: raise ValueError(message.format(error))
def wrapped():
    try: open("missing")
    except OSError as error: raise ValueError("no table") from error`;
    const ask = async (refuses, ...inputs) => {
      const text = adapter(code, `kinds={"f": lambda text: eval(text)}, refuses=${refuses}`);
      return (await serve(text, asking(...inputs), { project })).answers.flatMap(Object.keys);
    };
    const faults = [
      "open('missing')",
      "wrapped()",
      "handling('no table: {}')",
      "__import__('broken')",
      "__import__('failing')",
      "throw(ExceptionGroup('', [TimeoutError()]))",
    ];
    expect(await ask("[Exception, ValueError]", ...faults)).toEqual(faults.map(() => "fault"));
    expect(await ask("Exception", "throw(Own())", "eval('(')", "handling('bad')")).toEqual(["error", "error", "error"]);
    expect(await ask("OSError", "open('missing')")).toEqual(["error"]);
  });

  test("a handler's annotation may be imported only for a type checker", async () => {
    const code = `import sys, typing
if typing.TYPE_CHECKING: from missing import Name
exec("def f(given: %s, context): return given" % ("Name" if sys.version_info >= (3, 14) else "'Name'"))`;
    expect((await serve(adapter(code, 'kinds={"f": f}'), asking(1))).answers).toEqual([{ value: 1 }]);
  });

  test("recognizes errors by class or by a test, and a test that raises gives a fault", async () => {
    const code = "async def odd(error): return error.args[0] == 'odd'";
    const raised = ["{}[1]", "throw(OSError('odd'))", "throw(OSError('even'))", "throw(OSError())"];
    expect((await evaluate("refuses=[KeyError, odd]", raised, code)).answers).toEqual([
      { error: { name: "KeyError", message: "1" } },
      { error: { name: "OSError", message: "odd" } },
      fault("OSError: even"),
      fault("the test in refuses raised"),
    ]);
  });

  test("a handler that cannot be called is a fault, even if refuses names TypeError", async () => {
    const text = adapter("", 'refuses=TypeError, kinds={"f": lambda: 1, "g": 1, "h": lambda a, b=2: b}');
    const { answers } = await serve(text, [{ kind: "f" }, { kind: "g" }, { kind: "h" }]);
    expect(answers).toEqual([fault("is not a function"), fault("is not a function"), { value: 2 }]);
  });

  test("sends a refusal's data, and nothing that JSON would change", async () => {
    const { answers } = await evaluate(
      "",
      [
        "throw(Refusal('No', 'why', {'at': 0}))",
        "throw(Refusal('No', 'why', {1}))",
        "{'a': [float('nan')]}",
        "[b'x']",
        "loop",
      ],
      "loop = []; loop.append(loop)",
    );
    expect(answers).toEqual([
      { error: { name: "No", message: "why", data: { at: 0 } } },
      fault("a value of type set"),
      fault("JSON cannot hold NaN (at /a/0)"),
      fault("a value of type bytes"),
      fault("contains itself"),
    ]);
  });

  test("sends NaN and the infinities as strings when asked to", async () => {
    const { answers } = await evaluate('non_finite="strings"', [
      "[kind(text) for kind in (float, decimal.Decimal) for text in ('nan', 'inf', '-inf')]",
    ]);
    expect(answers[0].value.join()).toBe("NaN,Infinity,-Infinity,NaN,Infinity,-Infinity");
  });

  test.each([
    ["exact", "[1.10,-0,1.5,7]"],
    ["native", "[1.1,0,1.5,7]"],
  ])("hands over %s numbers, and echoes them exactly", async (numbers, spelt) => {
    const lines = ["f", "invigil.echo"].map((kind, id) => `{"id":${id},"kind":"${kind}","input":[1.10,-0,1.5,7]}\n`);
    const { stdout } = await serve(adapter("", `numbers="${numbers}", kinds={"f": lambda x: x}`), lines.join(""));
    expect(stdout).toContain(`{"id":0,"value":${spelt}}\n{"id":1,"value":[1.10,-0,1.5,7]}`);
  });

  test("carries a value that nests past Python's recursion limit", async () => {
    const deep = `${"[".repeat(1200)}${"]".repeat(1200)}`;
    const { stdout } = await serve(adapter("", "kinds={}"), `{"id":1,"kind":"invigil.echo","input":${deep}}`);
    expect(stdout).toContain(deep);
  });

  test("gives the context to a handler that requires it", async () => {
    const text = adapter("async def f(_, c): return [c.turn, c.last, c.url, c.folder, c.now]", 'kinds={"f": f}');
    const { answers } = await serve(text, [
      { kind: "f", conversation: 1, url: "u", folder: "d", now: "n" },
      { kind: "f", conversation: 1, last: true },
      { kind: "f" },
    ]);
    expect(answers.map(({ value }) => value)).toEqual([
      [0, false, "u", "d", "n"],
      [1, true, null, null, null],
      [0, true, null, null, null],
    ]);
  });

  test.each([
    ["plain", "def f(_): return meet()"],
    ["async", "async def f(_): return await asyncio.to_thread(meet)"],
  ])("runs as many %s handlers at once as concurrency says", async (_, handler) => {
    const code = `import asyncio, threading
barrier, inside = threading.Barrier(3, timeout=20), []
def meet():
    inside.append(1); barrier.wait(); count = len(inside); barrier.wait(); inside.pop()
    return count
${handler}`;
    const { answers } = await serve(adapter(code, 'kinds={"f": f}, concurrency=3'), asking(1, 2, 3, 4, 5, 6));
    expect(answers).toEqual(Array(6).fill({ value: 3 }));
  });

  test("keeps a conversation's turns in order under concurrency", async () => {
    const code = "import time\ndef f(wait, c): time.sleep(wait); c.state[c.turn] = 1; return list(c.state)";
    const turns = asking(0.2, 0).map((turn) => ({ ...turn, conversation: 1 }));
    const { answers } = await serve(adapter(code, 'kinds={"f": f}, concurrency=2'), turns);
    expect(answers).toEqual([{ value: [0] }, { value: [0, 1] }]);
  });

  test("keeps what an import prints off the protocol, and the requests from a library that reads stdin", async () => {
    const text = `import os, sys\nos.write(1, b"banner")\n${adapter("", 'kinds={"f": lambda _: sys.stdin.read()}')}`;
    const { answers, stderr } = await serve(text, asking(1, "x".repeat(100_000)));
    expect([answers, stderr]).toEqual([[{ value: "" }, { value: "" }], "banner"]);
  });

  test("exits at the end of input, though the library left a thread running", async () => {
    const code = "import threading\nthreading.Thread(target=threading.Event().wait).start()";
    expect((await evaluate("", [], code)).status).toBe(0);
  });

  test.each([
    ['numbers="big"', 'numbers must be "exact" or "native"'],
    ["refuses=str", "refuses must be an error class"],
    ['features="one"', "features must be a list of texts"],
    ["concurrency=0", "concurrency must be a whole number"],
    ["info={1}", "info cannot be sent"],
  ])("stops at the option %s", async (option, words) => {
    expect(await evaluate(option, [])).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
  });
});

describeWith(["python"], "invigil serve, on a Python file", () => {
  test("finds modules beside the file and in the current folder, and the virtual environment", async () => {
    const project = workspace({ "conformance/near.py": "", "mine/__init__.py": "" });
    for (const name of [".venv", "active"]) await exec(PYTHON, ["-m", "venv", "--without-pip", project.path(name)]);
    const text = adapter("import near, mine, os, sys", "kinds={}, info=os.path.basename(sys.prefix)");
    const prefix = async (options) => (await serve(text, [], { project, ...options })).greeting.info;
    const env = { VIRTUAL_ENV: project.path("active") };
    expect(await prefix({})).toBe(".venv");
    expect(await prefix({ env })).toBe("active");
    expect(await prefix({ env, args: ["--python", ".venv/bin/python"] })).toBe(".venv");
  });

  test.each([
    ["import invigil", [], "ended without calling serve()"],
    ["", ["--python", "./absent"], 'cannot start "./absent"'],
  ])("says why %j with %j does not serve", async (text, args, words) => {
    expect(await serve(text, [], { args })).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  });

  test.each(["", "concurrency=2"])("passes an exit status on, with %j", async (options) => {
    expect((await evaluate(options, ["sys.exit(7)"])).status).toBe(7);
  });

  const start = (code) => {
    const { folder } = workspace({ "adapter.py": adapter(`import os, signal\n${code}`, "kinds={}") });
    return spawn(process.execPath, [CLI, "serve", "adapter.py"], { cwd: folder });
  };

  test.each(["SIGKILL", "SIGTERM", "SIGSEGV", "SIGUSR1"])("dies of %s if the adapter does", async (signal) => {
    expect(await once(start(`os.kill(os.getpid(), signal.${signal})`), "exit")).toEqual([null, signal]);
  });

  test("hands a signal to the adapter", async () => {
    const child = start("signal.signal(signal.SIGTERM, lambda *_: os._exit(9))");
    await once(child.stdout, "data");
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([9, null]);
  });

  test.each([`${PYTHON} -m conformance.adapter`, "invigil serve conformance/adapter.py"])(
    "an adapter that speaks the protocol itself runs as %s",
    async (command) => {
      const copied = readFileSync(new URL("copied-adapter.py", import.meta.url), "utf8");
      const { invigil } = workspace({ "conformance/adapter.py": copied });
      await invigil(["init", "--lang", "python"]);
      const { stdout } = await invigil(["run", "conformance/starter.suite.yaml", "--", ...command.split(" ")]);
      expect(stdout).toContain("5 pass");
    },
  );
});
