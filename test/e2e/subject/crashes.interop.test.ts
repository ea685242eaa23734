// What real runtimes write when they crash, and that they still work in a home of their own.
import { expect, test } from "vitest";
import { PYTHON } from "../../../scripts/python-env.ts";
import { exec, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { suiteOf } from "../../support/subjects.ts";

async function verdicts(space, cases, words) {
  space.write("suite.json", suiteOf(cases));
  const { output } = await space.invigil(["run", "suite.json", "--timeout", "0", "--report", "r.json", ...words]);
  const { results } = space.json("r.json");
  return [Object.fromEntries(results.map(({ id, verdict, reason }) => [id, reason ?? verdict])), output];
}

/** The filter refuses "own" by an exception of the first name, and "plain" with a message. It crashes on the rest. */
async function expectCrashes(space, command, names, crashes = ["bug", "system", "loader"]) {
  const cases = ["plain", "own", ...crashes].map((id) => ({
    id,
    input: id,
    expect: { error: id === "own" ? names[0] : true },
  }));
  const flags = names.flatMap((name) => ["--refuses", name]);
  const [found, output] = await verdicts(space, cases, ["--transport", "exec", ...flags, "--", ...command]);
  expect(found, output).toEqual({
    plain: "pass",
    own: "pass",
    ...Object.fromEntries(crashes.map((id) => [id, "crash"])),
  });
}

async function expectQuietRun(space, command, stdout) {
  const cases = [{ id: "a", expect: { value: { status: 0, stdout, stderr: "", files: {} } } }];
  const [found, output] = await verdicts(space, cases, ["--transport", "command", "--", ...command]);
  expect(found, output).toEqual({ a: "pass" });
}

const JAVASCRIPT = `import { readFileSync } from "node:fs";
class ParseError extends Error { name = "ParseError" }
const text = readFileSync(0, "utf8");
if (text === "plain") { console.error("SyntaxError: no"); process.exit(1); }
if (text === "own") throw new ParseError("one\\nTypeError: two");
if (text === "bug") null.x;
if (text === "thrown") throw "ParseError: no";
if (text === "system") readFileSync("missing");
await import("./" + text + ".mjs");`;

for (const [needs, command] of [
  [[], [process.execPath]],
  [["deno"], ["deno", "run", "-A"]],
  [["bun"], ["bun"]],
] as const) {
  describeWith([...needs], command[0], () => {
    test("crashes", async () => {
      const space = workspace({ "f.mjs": JAVASCRIPT, "broken.mjs": "let let" });
      const crashes = ["bug", "thrown", "system", "loader", "broken"];
      await expectCrashes(space, [...command, "f.mjs"], ["ParseError", "Error", "SyntaxError"], crashes);
    });
  });
}

describeWith(["python"], "Python", () => {
  const source = `import json, sys
text = sys.stdin.read()
if text == "plain": sys.exit("no")
if text == "own": json.loads("x")
if text == "system": open("missing")
if text == "loader": import broken
if text == "group": raise ExceptionGroup("", [KeyError()])
try: json.loads("x")
except ValueError: nameless`;

  test("crashes", async () => {
    const space = workspace({ "f.py": source, "broken.py": "def (" });
    await expectCrashes(
      space,
      [PYTHON, "f.py"],
      ["JSONDecodeError", "Exception", "SyntaxError"],
      ["bug", "system", "loader", "group"],
    );
  });

  test("a module that is not there refuses nothing", async () => {
    const [found] = await verdicts(
      workspace(),
      [{ id: "a", expect: { error: true } }],
      ["--transport", "exec", "--", PYTHON, "-m", "missing"],
    );
    expect(found).toEqual({ a: "crash" });
  });

  test("has a home", async () => {
    const space = workspace({ "f.py": "import pathlib, tempfile; print(pathlib.Path.home(), tempfile.gettempdir())" });
    await expectQuietRun(space, [PYTHON, "f.py"], "{{home}} {{home}}\n");
  });
});

describeWith(["java"], "Java", () => {
  const source = `public class F {
  static class Bad extends RuntimeException { Bad() { super("one\\ntwo", new IllegalStateException()); } }
  public static void main(String[] args) throws Exception {
    switch (new String(System.in.readAllBytes())) {
      case "plain": System.exit(1);
      case "own": throw new Bad();
      case "bug": args[0].length();
      case "system": try { new java.io.FileReader("missing"); } catch (Exception e) { throw new RuntimeException(e); }
      case "loader": Class.forName("Missing");
      default: System.out.print(System.getProperty("user.home") + " " + System.getProperty("java.io.tmpdir"));
    }
  }
}`;

  test("crashes, and has a home of which stderr says nothing", async () => {
    const space = workspace({ "F.java": source });
    await exec("javac", ["-d", "classes", "F.java"], { cwd: space.folder });
    await expectCrashes(space, ["java", "-cp", "classes", "F"], ["Bad", "RuntimeException", "Exception"]);
    await expectQuietRun(space, ["java", "-cp", "./classes", "F"], "{{home}} {{home}}");
  });
});

describeWith(["go"], "Go", () => {
  const source = `package main
import ("io"; "os")
func main() {
  text, _ := io.ReadAll(os.Stdin)
  switch string(text) {
  case "plain": os.Exit(1)
  case "own": panic("no")
  case "bug": println(text[9])
  case "system": _, err := os.Open("missing"); panic(err)
  }
  home, _ := os.UserHomeDir()
  os.Stdout.WriteString(home)
}`;

  test("crashes behind go run, which exits 1, and compiles with a home", async () => {
    const space = workspace({ "f.go": source });
    await expectCrashes(space, ["go", "run", "f.go"], ["panic"], ["bug", "system"]);
    await expectQuietRun(space, ["go", "run", "f.go"], "{{home}}");
  });
});

describeWith(["rust"], "Rust", () => {
  const source = `fn main() {
  match std::io::read_to_string(std::io::stdin()).unwrap().as_str() {
    "plain" => std::process::exit(1),
    "own" => panic!("no"),
    _ => drop(std::fs::read("missing").unwrap()),
  }
}`;

  test("crashes, and Cargo finds its toolchain", async () => {
    const space = workspace({ "f.rs": source });
    await exec("rustc", ["f.rs"], { cwd: space.folder });
    await expectCrashes(space, ["./f"], ["panic"], ["system"]);
    await expectQuietRun(space, ["cargo", "--version"], (await exec("cargo", ["--version"])).stdout);
  });
});
