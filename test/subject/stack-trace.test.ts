import { expect, test } from "vitest";
import { crashOf } from "../../src/subject/process/crash.ts";

const crashIn = (stderr, refuses = []) =>
  crashOf({ type: "exited", status: 1, stdout: Buffer.of(), stderr: Buffer.from(stderr), describe: String }, refuses);
const python = (last) => `Traceback (most recent call last):\n  File "/a.py", line 1, in <module>\n    f()\n${last}\n`;

test.each([
  ["Windows line ends and colours", python("\x1b[1;35mBad\x1b[0m: x").replaceAll("\n", "\r\n"), "Bad"],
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
    `${python("OSError: [Errno 28] x")}\nThe above exception was the direct cause of the following exception:\n\n${python("RuntimeError: y")}`,
    undefined,
  ],
])("finds the exception in a trace: %s", (_, stderr, name) => {
  expect(crashIn(stderr)).toMatchObject({ name });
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
});
