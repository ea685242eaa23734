import { expect, test } from "vitest";
import { crashOf } from "../../../../src/subject/process/crash.ts";

const crashIn = (stderr, refuses = []) =>
  crashOf({ type: "exited", status: 1, stdout: Buffer.of(), stderr: Buffer.from(stderr), describe: String }, refuses);
const python = (last) => `Traceback (most recent call last):\n  File "/a.py", line 1, in <module>\n    f()\n${last}\n`;

test.each([
  ["Windows line ends and colours", python("\x1b[1;35mBad\x1b[0m: x").replaceAll("\n", "\r\n"), "Bad"],
  ["Python, in a line that the program had begun", `parsing... ${python("Bad: x")}`, "Bad"],
  ["the JVM, likewise", '1%Exception in thread "main" a.Bad: x\n\tat a.B.f(B.java:1)\n', "a.Bad"],
  ["Deno, likewise", "1%error: Uncaught (in promise) Bad: x\n    at file:///a.js:1:1\n", "Bad"],
  ["Rust, likewise", "1%thread 'main' panicked at a.rs:1:1:\nx\n", "panic"],
  ["Go, likewise", "1%panic: x\n\ngoroutine 1 [running]:\n", "panic"],
  ["a runtime error of Go", "1%panic: runtime error: panic: x\n\ngoroutine 1 [running]:\n", undefined],
  ["words before a printed error", "fatal: ReferenceError: x\n    at f (/a.js:1:1)\n", "ReferenceError"],
  ["Dart", "Unhandled exception:\nFormatException: x\n#0      main (file:///a.dart:1:1)\n", "FormatException"],
  ["OCaml", 'Fatal error: exception Failure("x")\n', "Failure"],
  ["Julia", "ERROR: LoadError: ArgumentError: x\nStacktrace:\n [1] f()\n", "ArgumentError"],
  ["Haskell", "a: x\nCallStack (from HasCallStack):\n  error, called at A.hs:1:1 in main:Main\n", "error"],
  ["an error of the system in Haskell", "a: b: (No such file or directory)\n\nHasCallStack backtrace:\n", undefined],
  ["a script that Python cannot compile", '  File "/a.py", line 2\n    x\n    ^\nIndentationError: x\n', undefined],
  ["one that Lua cannot", "lua: a.lua:1: unexpected symbol near <eof>\n", undefined],
  ["one that Java cannot", "A.java:1: error: x\n1 error\nerror: compilation failed\n", undefined],
  ["a message that quotes another trace", python(`Bad: ${python("Other: x")}`), "Bad"],
  [
    "an import in Python",
    python('  File "/b.py", line 1, in f\n    import c\n  File "/c.py", line 1, in <module>\n    g()\nBad: x'),
    undefined,
  ],
  ["a script that another runs", python('  File "/c.py", line 1, in <module>\n    g()\nBad: x'), "Bad"],
  ["a local class", python("f.<locals>.Bad"), "f.<locals>.Bad"],
  ["a finalizer's after it", `${python("NameError: x")}Exception ignored in: <f>\n${python("Bad: x")}`, "NameError"],
  ["Ruby 3.3", `a.rb:2:in \`f': ${"x".repeat(5000)} (M::Bad)\n\tfrom a.rb:3:in \`<main>'\n`, "M::Bad"],
  ["Ruby's causes", "a.rb:2:in 'Object#f': one (Bad)\ntwo (X)\na.rb:2:in 'Kernel#Integer': x (ArgumentError)\n", "Bad"],
  [
    "PHP",
    "Fatal error: Uncaught ValueError: a in /a.php:1\nStack trace:\n#0 {main}\n\nNext N\\Bad: b in /a.php:1\n",
    "N\\Bad",
  ],
  ["Lua", "lua: a.lua:1: attempt to index a nil value\nstack traceback:\n\ta.lua:1: in main chunk\n", "error"],
  ["Perl", "bad at a.pl line 1.\n\tmain::f() called at a.pl line 1\n", "die"],
  [
    ".NET",
    "Unhandled exception. System.FormatException: x\n   at P.Main() in /P.cs:line 3\n",
    "System.FormatException",
  ],
  ["Elixir", "** (ArgumentError) x\n    a.exs:1: (file)\n", "ArgumentError"],
  [
    "a program's own print",
    "a.Bad: x\n\tat a.B.f(B.java:1)\nCaused by: a.OtherException\n\tat a.B.g(B.java:2)\n",
    "a.Bad",
  ],
  ["a sanitizer", "==7==ERROR: AddressSanitizer: heap-buffer-overflow\n    #0 0x4f in main a.c:3\n", undefined],
  [
    "a wrapped error of the system",
    `${python("OSError: [Errno 28] x")}\nThe above exception was the direct cause of the following exception:\n\n${python("ValueError: y")}`,
    undefined,
  ],
])("finds the exception in a trace: %s", (_, stderr, name) => {
  expect({ name: undefined, ...crashIn(stderr) }).toMatchObject({ name, describe: expect.any(Function) });
});

test.each([
  "SyntaxError: unexpected ]\n",
  "error: bad key\n  at line 1:2\n",
  "Error: bad key\n    at input.toml:3:5\n",
  "decoder: line 3: syntax error\n",
  "cannot open a.txt: No such file or directory\n",
  "** (Mix) unknown task\n",
  "Error: bad key\n\nStack backtrace:\n   0: a::main\n             at ./src/main.rs:3:5\n",
])("takes %j for the program's own message", (stderr) => {
  expect(crashIn(stderr)).toBeUndefined();
});

test("a name may leave out qualifiers, and may not have others", () => {
  const stderr = python("json.decoder.JSONDecodeError: x");
  const fitting = ["JSONDecodeError", "json.JSONDecodeError", "json.decoder.JSONDecodeError"];
  const names = [...fitting, "DecodeError", "yaml.JSONDecodeError", "json", "Exception", ""];
  expect(names.filter((name) => crashIn(stderr, [name])?.refusedAs === name)).toEqual(fitting);
  expect(crashIn(python("_csv.Error: x"), ["csv.Error"])?.refusedAs).toBe("csv.Error");
});
