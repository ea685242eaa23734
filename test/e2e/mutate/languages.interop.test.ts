// One small library in each language. An adapter knows only the requests of this suite, whose inputs are integers.
import { expect, test } from "vitest";
import { PYTHON } from "../../../scripts/python-env.ts";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { suiteOf } from "../../support/subjects.ts";
import { casesOf, mutantsIn, snapshot } from "./library.ts";

const SUITE = suiteOf(casesOf([1, 1], [900, 901]), {
  inputSchemas: { echo: { type: "integer", minimum: 0, maximum: 100_000 } },
});

const NO_WARNING = expect.not.stringContaining("warning");

function projectOf(files, subject) {
  const config = { format: "invigil/config@1", suites: ["suite.json"], subjects: { subject } };
  const space = workspace({ ...files, "suite.json": SUITE, "invigil.json": config });
  const [source] = Object.keys(files);
  const env = { PYTHONDONTWRITEBYTECODE: "" };
  return { ...space, mutate: () => space.invigil(["mutate", "--source", source, "--json", "--seed", "1"], { env }) };
}

/** Every library is `if (n > 73) n += 1`. The suite kills each mutant but those that move the boundary. */
async function expectHoles(files, subject) {
  const space = projectOf(files, subject);
  const before = snapshot(space.folder);
  const outcome = await space.mutate();
  expect([outcome.status, outcome.stderr]).toEqual([1, NO_WARNING]);
  const mutants = mutantsIn(outcome);
  const spared = mutants.filter(({ status }) => status !== "Killed");
  expect(spared.map(({ replacement, hole }) => [replacement, hole?.input])).toEqual([
    [">=", 73],
    ["74", 74],
    ["72", 73],
  ]);
  expect(mutants).toHaveLength(10);
  expect(snapshot(space.folder)).toEqual(before);
}

test("TypeScript", () =>
  expectHoles(
    {
      "library.ts": "export function bump(n: number): number { if (n > 73) n += 1; return n; }",
      "adapter.ts": `import { serve } from "invigil/adapter"; import { bump } from "./library.ts";
        serve({ name: "bump", kinds: { echo: bump } });`,
    },
    { command: "invigil serve adapter.ts" },
  ));

describeWith(["python"], "Python", () => {
  const library = "def bump(n):\n    if n > 73:\n        n += 1\n    return n\n";
  const adapter = 'from invigil import serve\nfrom library import bump\nserve(name="bump", kinds={"echo": bump})\n';
  const command = ["invigil", "serve", `--python=${PYTHON}`, "adapter.py"];

  test("no mutant runs from another's cached bytecode", () =>
    expectHoles({ "library.py": library, "adapter.py": adapter }, { command }));

  test("a line that no case runs is not covered, in a package beside the subject's folder", async () => {
    const space = workspace({
      "shared/library.py": `"""Doc."""\n${library.replace("    return", "    if n is None:\n        n = 5\n    return")}`,
      "app/adapter.py": `import sys\nsys.path.append("../shared")\n${adapter}`,
      "app/suite.json": SUITE,
    });
    const flags = ["--source", "../shared", "--json", "--cases", "0"];
    const outcome = await space.invigil(["mutate", "suite.json", ...flags, "--", ...command], {
      cwd: space.path("app"),
    });
    const uncovered = mutantsIn(outcome).filter(({ status }) => status === "NoCoverage");
    expect([uncovered.map(({ location }) => location.start.line), outcome.stderr]).toEqual([[6, 6, 6], NO_WARNING]);
  });

  test("the lines are measured under the guard of kinds_of", async () => {
    const space = projectOf({ "library.py": library }, { command });
    space.write("adapter.py", "import library, invigil\ninvigil.serve(name='a', kinds=invigil.kinds_of(library))\n");
    space.write("suite.json", suiteOf(casesOf([{ n: 1 }, 1]), { kind: "bump" }));
    const { stdout, stderr } = await space.invigil(["mutate", "--source", "library.py", "--cases", "0"]);
    expect([stdout, stderr]).toEqual([expect.stringContaining("the code of 4 mutants: library.py:3"), NO_WARNING]);
  });

  test("exits 2 if the library is imported from its own folder, as an editable install is", async () => {
    const space = projectOf({ "src/library.py": library }, { command });
    space.write("adapter.py", `import sys\nsys.path.append(${JSON.stringify(space.path("src"))})\n${adapter}`);
    const before = snapshot(space.folder);
    expect(await space.mutate()).toMatchObject({ status: 2, stderr: expect.stringContaining("is not what runs") });
    expect(snapshot(space.folder)).toEqual(before);
  });
});

describeWith(["go"], "Go", () => {
  const adapter = `package main
    import ("encoding/json"; "fmt"; "os")
    func main() {
      fmt.Println(\`{"invigil":1,"name":"bump"}\`)
      var r struct{ ID, Input int }
      for in := json.NewDecoder(os.Stdin); in.Decode(&r) == nil; { fmt.Printf(\`{"id":%d,"value":%d}\`+"\\n", r.ID, bump(r.Input)) }
    }`;
  test("finds the holes", () =>
    expectHoles(
      {
        "library.go": "package main\nfunc bump(n int) int {\n\tif n > 73 {\n\t\tn += 1\n\t}\n\treturn n\n}\n",
        "main.go": adapter,
        "go.mod": "module bump\ngo 1.21\n",
      },
      { build: "go build -ldflags=-w -o bump.exe .", command: "./bump.exe" },
    ));
});

describeWith(["rust"], "Rust", () => {
  const adapter = `mod library;
    fn main() {
      println!(r#"{{"invigil":1,"name":"bump"}}"#);
      for line in std::io::stdin().lines().map(Result::unwrap) {
        let n: Vec<i64> = line.split([':', ',', '}']).filter_map(|word| word.parse::<f64>().ok()).map(|n| n as i64).collect();
        println!(r#"{{"id":{},"value":{}}}"#, n[0], library::bump(n[1]));
      }
    }`;
  test("finds the holes", () =>
    expectHoles(
      {
        "src/library.rs": "pub fn bump(mut n: i64) -> i64 { if n > 73 { n += 1; } n }",
        "src/main.rs": adapter,
        "Cargo.toml": '[package]\nname = "bump"\nversion = "0.1.0"\nedition = "2021"\n[profile.dev]\ndebug = false\n',
      },
      { build: "cargo build -q --offline --target-dir target", command: "target/debug/bump" },
    ));
});

describeWith(["java"], "Java", () => {
  const adapter = `class Adapter {
    public static void main(String[] args) throws Exception {
      System.out.println("{\\"invigil\\":1,\\"name\\":\\"bump\\"}");
      var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
      for (String line; (line = in.readLine()) != null; ) {
        String[] parts = line.split("[:,}]");
        System.out.printf("{\\"id\\":%s,\\"value\\":%d}%n", parts[1], Library.bump((int) Double.parseDouble(parts[5])));
      }
    }
  }`;
  test("finds the holes", () =>
    expectHoles(
      {
        "Library.java": "class Library { static int bump(int n) { if (n > 73) n += 1; return n; } }",
        "Adapter.java": adapter,
      },
      {
        build: "javac -J-XX:TieredStopAtLevel=1 -d classes Adapter.java Library.java",
        command: "java -cp classes Adapter",
      },
    ));
});
