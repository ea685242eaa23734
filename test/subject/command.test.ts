import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { invocationIn, staysInside } from "../../src/subject/transports/command/input.ts";
import { absoluteWords } from "../../src/subject/transports/command/words.ts";
import { temporaryIn, workspace } from "../support/invigil.ts";
import { suiteOf, trial } from "../support/subjects.ts";

const COMMAND = ["--transport", "command"];
/** Runs its first argument. */
const EVAL = 'const fs = require("node:fs"); eval(process.argv[2] ?? "")';
const gives = (value) => ({ value: { status: 0, stdout: "", stderr: "", files: {}, ...value } });
const ANY = { any: true };
const request = (input) => ({ kind: "run", input });

test("gives the status, both outputs and the files that changed, and leaves no folder", async () => {
  const cases = [
    {
      id: "streams",
      input: {
        args: [
          "console.log(process.argv[3], process.env.N); fs.writeSync(2, fs.readFileSync(0)); process.exit(3)",
          1.5,
        ],
        env: { N: 7, PATH: "" },
        stdin: { base64: "/w==" },
      },
      expect: gives({ status: 3, stdout: "1.5 7\n", stderr: { base64: "/w==" } }),
    },
    {
      id: "files",
      input: {
        args: ['fs.renameSync("a/old", "a/new"); fs.writeFileSync("same", "s"); fs.writeFileSync("edited", "2")'],
        files: { "./a/old": { base64: "/gA=" }, same: "s", edited: "1" },
      },
      expect: gives({ files: { "a/new": { base64: "/gA=" }, "a/old": null, edited: "2" } }),
    },
    {
      id: "paths",
      input: { args: ["console.log(fs.readdirSync('.').length, process.cwd(), process.env.PWD, __filename)"] },
      expect: gives({ stdout: "0 {{folder}} {{folder}} subject.cjs\n" }),
    },
    {
      id: "turns",
      input: { args: ['fs.writeFileSync("n", "1")'] },
      turns: [{ input: { args: ['fs.copyFileSync("n", "m")'] }, expect: gives({ files: { m: "1" } }) }],
    },
    { id: "signal", input: { args: ["process.kill(process.pid, 'SIGKILL')"] }, expect: ANY },
    { id: "nul", input: { args: ["\0"] }, expect: ANY },
    { id: "long-argument", input: { args: ["x".repeat(3e6)] }, expect: ANY },
    { id: "large-file", input: { args: ['fs.writeFileSync("f", Buffer.alloc(2e6))'] }, expect: ANY },
    {
      id: "many-files",
      input: { args: ['for (let n = 0; n <= 1e4; n++) fs.writeFileSync("f" + n, "")'] },
      expect: ANY,
    },
    { id: "large-stderr", input: { args: ['console.error("x".repeat(2e6))'] }, expect: ANY },
  ];
  const temporary = workspace().folder;
  const run = await trial(cases, EVAL, [...COMMAND, "--max-line", "1"], { env: temporaryIn(temporary) });
  expect(run.notPassed).toEqual({
    signal: "crash",
    nul: "protocol",
    "long-argument": "protocol",
    "large-file": "protocol",
    "many-files": "protocol",
    "large-stderr": "protocol",
  });
  expect(readdirSync(temporary)).toEqual([]);
});

test("follows no link, to read or to write", async () => {
  const outside = workspace({ "kept.txt": "kept" });
  const link = (name, target) => ({ args: ["fs.symlinkSync(process.argv[4], process.argv[3])", name, target] });
  const cases = [
    { id: "read", input: link("l", outside.folder), expect: gives({ files: { l: { link: outside.folder } } }) },
    {
      id: "file",
      input: link("l", outside.path("kept.txt")),
      turns: [{ input: { files: { l: "x" } }, expect: gives() }],
    },
    { id: "folder", input: link("l", outside.folder), turns: [{ input: { files: { "l/new": "x" } }, expect: ANY }] },
    {
      id: "whole",
      input: { args: ["const d = process.cwd(); fs.rmdirSync(d); fs.symlinkSync(process.argv[3], d)", outside.folder] },
      expect: ANY,
    },
  ];
  expect((await trial(cases, EVAL, COMMAND)).notPassed).toEqual({ folder: "protocol", whole: "protocol" });
  expect([readdirSync(outside.folder), outside.read("kept.txt")]).toEqual([["kept.txt"], "kept"]);
});

test.each([
  [{ files: { "../x": "" } }, "must stay inside"],
  [{ files: { "a/../../x": "" } }, "must stay inside"],
  [{ files: { "/x": "" } }, "must stay inside"],
  [{ files: { "C:x": "" } }, "must stay inside"],
  [{ files: { "..\\x": "" } }, 'must have "/"'],
  [{ files: { ".": "" } }, "names a folder"],
  [{ files: { a: "", "a/b": "" } }, "twice"],
  [{ files: { a: { base64: "a" } } }, "Base64"],
  [{ args: "-v" }, "must be a list"],
  [{ stdin: null }, "must be text or"],
  [{ env: { "A=B": "" } }, "variable named"],
  ["-v", "must be a map"],
])("refuses the input %j", (input, message) => {
  expect(() => invocationIn(request(input))).toThrow(message);
});

test("names the line of a malformed input, before it starts anything", async () => {
  const suite = "format: invigil/suite@1\nname: s\nkind: k\ncases:\n- id: a\n  expect: {any: true}\n  input: {arg: []}";
  const run = await trial(suite, 'require("node:fs").writeFileSync(__dirname + "/ran", "")', COMMAND);
  expect([run.status, existsSync(run.path("ran"))]).toEqual([2, false]);
  expect(run.stderr).toMatch(/suite.yaml:7:.*unknown member "arg". Did you mean "args"/);
});

test("makes absolute the words that name files, but not a subcommand that shares a folder's name", () => {
  const { folder, path } = workspace({ "cli.js": "", "test/a": "", node: "" });
  expect(absoluteWords(["node", "cli.js", "test", ".", "./test", "other.js"], folder)).toEqual([
    "node",
    path("cli.js"),
    "test",
    ".",
    path("test"),
    "other.js",
  ]);
});

test("compare makes up no argument that leads out of the folder", () => {
  const words = ["/", "~", "..", "a/../b", "--out=/x", "-o/x", "a/b", ".a[]", "--out=a"];
  expect(words.filter((word) => staysInside(request({ args: [word] })))).toEqual(["a/b", ".a[]", "--out=a"]);
});

describe("a broken program", () => {
  const fails = [{ id: "a", input: { args: ["--bad"] }, expect: { includes: { status: 1 } } }];

  test.each([
    ["lacks a module", 'require("./missing.js")'],
    ["does not parse", "let let"],
  ])("does not pass for one that exits 1, if it %s", async (_, source) => {
    const run = await trial(fails, source, COMMAND);
    expect([run.verdicts, run.stdout]).toEqual([{ a: "crash" }, expect.stringContaining("counts as broken")]);
  });

  test("is not one that throws at a single input, which gets a warning", async () => {
    const cases = [{ id: "works", expect: gives() }, ...fails];
    const { status, report } = await trial(cases, 'if (process.argv[2]) throw new Error("bad")', COMMAND);
    expect([status, report.warnings]).toMatchObject([0, [{ reason: "stack-trace", cases: ["a"] }]]);
  });

  test("that says nothing is warned of, and gives no oracles, gaps or comparison", async () => {
    const run = await trial([...fails, { id: "b", expect: gives() }], "process.exit(1)", COMMAND);
    expect(run.report.warnings).toMatchObject([{ reason: "only-failures" }]);
    run.write("bare.json", suiteOf([{ id: "a" }]));
    const subject = [...COMMAND, "--", "node", "subject.cjs"];
    const both = ["--subject", "node subject.cjs", "--subject", "node --version"];
    const ends = await Promise.all([
      run.invigil(["record", "bare.json", ...subject]),
      run.invigil(["gaps", "update", "suite.json", "--gaps", "gaps.yaml", ...subject]),
      run.invigil(["compare", "suite.json", "--cases", "0", ...COMMAND, ...both]),
    ]);
    expect(ends.map(({ status }) => status)).toEqual([1, 2, 2]);
    for (const { output } of ends) expect(output).toContain("a broken program");
    expect([run.json("bare.json").cases, existsSync(run.path("gaps.yaml"))]).toEqual([[{ id: "a" }], false]);
  });
});

test("records answers that hold in another run, and in every round", async () => {
  const cases = [{ id: "a", input: { args: ["fs.writeFileSync('here', process.cwd())"] } }];
  const { invigil, json } = workspace({ "suite.json": suiteOf(cases), "cli.cjs": EVAL });
  const subject = [...COMMAND, "--", "node", "cli.cjs"];
  await invigil(["record", "suite.json", ...subject]);
  expect(json("suite.json").cases[0].expect).toEqual(gives({ files: { here: "{{folder}}" } }));
  expect(await invigil(["run", "suite.json", "--repeat", "2", ...subject])).toMatchObject({ status: 0, stderr: "" });
});

test("the folder has the same name in every run, since a program may name things after it", async () => {
  const cases = [
    {
      id: "a",
      input: { args: ["console.log(require('node:path').basename(process.cwd()))"] },
      expect: gives({ stdout: "folder\n" }),
    },
  ];
  expect((await trial(cases, EVAL, COMMAND)).verdicts).toEqual({ a: "pass" });
});
