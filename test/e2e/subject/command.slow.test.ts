import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { invocationIn, staysInside } from "../../../src/subject/transports/command/input.ts";
import { absoluteWords } from "../../../src/subject/transports/command/words.ts";
import { exec, PROJECT, temporaryIn, workspace } from "../../support/invigil.ts";
import { suiteOf, trial } from "../../support/subjects.ts";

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
  [{ files: { ".": "" } }, "names the case's own folder"],
  [{ files: { "d/": "" } }, "must be { folder: true }"],
  [{ modes: { f: 493 } }, "octal digits in quotes"],
  [{ modes: { "../f": "600" } }, "must stay inside"],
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

describe("the words of the command", () => {
  const files = { "cli.js": "", "test/a": "", node: "", build: "", "notes.txt": "", "setup.js": "" };

  test.each([
    ["node cli.js test . ./test other.js ./missing", "node @cli.js test . @test other.js ./missing", 0],
    ["node cli.js build notes.txt test/a ./notes.txt", "node @cli.js build notes.txt test/a @notes.txt", 3],
    ["rm notes.txt", "rm notes.txt", 1],
    ["./cli.js cli.js", "@cli.js cli.js", 1],
    ["node --no-warnings -r setup.js cli.js", "node --no-warnings -r setup.js @cli.js", 1],
    ["python3.12 -X utf8 cli.js", "python3.12 -X utf8 @cli.js", 0],
    ["python3 -m build notes.txt", "python3 -m build notes.txt", 2],
    ["java -ea Main notes.txt", "java -ea Main notes.txt", 1],
    ["env A=1 uv run python cli.js notes.txt", "env A=1 uv run python @cli.js notes.txt", 1],
    ["python3 -I cli.js notes.txt", "python3 -I @cli.js notes.txt", 1],
    ["python3 -Imjson.tool notes.txt", "python3 -Imjson.tool notes.txt", 1],
    ["perl -i -pes/a/b/ notes.txt", "perl -i -pes/a/b/ notes.txt", 1],
    ["perl -W -Mfeature=say -I lib cli.js notes.txt", "perl -W -Mfeature=say -I lib @cli.js notes.txt", 1],
    ["php -r code notes.txt", "php -r code notes.txt", 1],
    ["php -d a=1 -c php.ini cli.js", "php -d a=1 -c php.ini @cli.js", 0],
    ["node --eval=code notes.txt", "node --eval=code notes.txt", 1],
    ["deno run -r -W cli.js notes.txt", "deno run -r -W @cli.js notes.txt", 1],
    ["bash -euo pipefail cli.js notes.txt", "bash -euo pipefail @cli.js notes.txt", 1],
    ["sh -s notes.txt", "sh -s notes.txt", 1],
    ["env node cli.js", "env node @cli.js", 0],
    ["npx prettier cli.js", "npx prettier cli.js", 1],
  ])("%s", (written, expected, warned) => {
    const { folder, path } = workspace(files);
    const { command, warnings } = absoluteWords(written.split(" "), folder);
    expect(command).toEqual(expected.split(" ").map((word) => (word[0] === "@" ? path(word.slice(1)) : word)));
    expect(warnings).toHaveLength(warned);
  });

  test("do not point the program at the user's file, and a warning says how to", async () => {
    const suite = suiteOf([{ id: "a", expect: gives() }]);
    const space = workspace({ "suite.json": suite, "cli.cjs": EVAL, "notes.txt": "mine" });
    const words = ["node", "cli.cjs", "fs.rmSync(process.argv[3], { force: true })", "notes.txt"];
    const { status, output } = await space.invigil(["run", "suite.json", ...COMMAND, "--", ...words]);
    expect([status, space.read("notes.txt"), output]).toEqual([
      0,
      "mine",
      expect.stringContaining("write ./notes.txt"),
    ]);
  });
});

test("each case has an empty home, which lasts through its turns and is no part of its files", async () => {
  const user = workspace({ ".config/app": "mine" });
  const write = `const { HOME, XDG_CONFIG_HOME, TMPDIR, GIT_CONFIG_GLOBAL, CARGO_HOME } = process.env;
    console.log(fs.readdirSync(HOME).length, HOME, XDG_CONFIG_HOME, TMPDIR, GIT_CONFIG_GLOBAL, CARGO_HOME);
    fs.mkdirSync(XDG_CONFIG_HOME); fs.writeFileSync(XDG_CONFIG_HOME + "/app", "changed")`;
  const read = 'console.log(fs.readFileSync(process.env.HOME + "/.config/app", "utf8"))';
  const turns = {
    input: { args: [write] },
    expect: gives({ stdout: "0 {{home}} {{home}}/.config {{home}} undefined /cargo\n" }),
    turns: [{ input: { args: [read] }, expect: gives({ stdout: "changed\n" }) }],
  };
  const own = {
    id: "own",
    folder: true,
    input: { args: ["console.log(process.env.XDG_CONFIG_HOME, process.env.TMPDIR)"], env: { HOME: "{{folder}}" } },
    expect: gives({ stdout: "{{folder}}/.config {{home}}\n" }),
  };
  const saved = {
    id: "saved",
    input: { args: ['process.stdout.write(fs.mkdtempSync(process.env.TMPDIR + "/"))'] },
    expect: { matches: { stdout: { $save: "made" } } },
    turns: [
      { input: { args: ["fs.rmdirSync(process.argv[3])", "{{made}}"] }, expect: gives() },
      { input: { args: ["process.stdout.write(process.env.HOME)"] }, expect: { matches: { stdout: "{{home}}" } } },
    ],
  };
  const env = {
    HOME: user.folder,
    XDG_CONFIG_HOME: user.path(".config"),
    GIT_CONFIG_GLOBAL: "x",
    CARGO_HOME: "/cargo",
  };
  const run = await trial([{ id: "a", ...turns }, { id: "b", ...turns }, own, saved], EVAL, COMMAND, { env });
  expect([run.stderr, run.verdicts]).toEqual(["", { a: "pass", b: "pass", own: "pass", saved: "pass" }]);
  expect(user.read(".config/app")).toBe("mine");
});

test("no report has the path of a case's home, however the program spells it", async () => {
  const step = (id, code) => ({ id, input: { args: [`const { HOME } = process.env; ${code}`] }, expect: gives() });
  const cases = [
    step("spelled", String.raw`console.log(encodeURIComponent(HOME), HOME.replaceAll("/", "\\/"))`),
    step("parent", 'console.log(require("node:path").dirname(HOME))'),
    step("name", 'fs.writeFileSync(HOME.replaceAll("/", "_"), "", { mode: 0o600 })'),
    { ...step("thrown", 'fs.readFileSync(HOME + "/missing")'), expect: { includes: { status: 1 } } },
    step("killed", 'fs.writeSync(2, HOME); process.kill(process.pid, "SIGKILL")'),
    { ...step("sent", 'fetch(process.env.INVIGIL_URL + "/x" + HOME + process.cwd())'), http: { requests: [] } },
  ];
  const run = await trial(cases, EVAL, [...COMMAND, "--junit", "junit.xml"]);
  expect(run.report.results[0].answer.value.stdout).toBe("%7B%7Bhome%7D%7D {{home}}\n");
  expect(run.report.results[5].http.requests[0].path).toBe("/x{{home}}{{folder}}");
  expect(run.read("junit.xml")).toContain("{{home}}/missing");
  expect(run.read("junit.xml") + run.read("report.json")).not.toMatch(
    /invigil-(?!XXXXXX)\w{6}\W\d|invigil-(?!X{6})\w{6}_\d/,
  );
});

test("a program may say of a file what a loader says of a program", async () => {
  const code = 'console.error("Could not open input file: a.txt"); process.exit(1)';
  const run = await trial([{ id: "a", input: { args: [code] }, expect: { includes: { status: 1 } } }], EVAL, COMMAND);
  expect(run.verdicts).toEqual({ a: "pass" });
});

test("a case can give and judge empty folders and modes, whatever the umask", async () => {
  const FOLDER = { folder: true };
  const step = (id, code, given, value) => ({ id, input: { args: [code], ...given }, expect: gives(value) });
  const modes = 'console.log(["d", "f", "g"].map((name) => (fs.statSync(name).mode & 0o777).toString(8)).join())';
  const cases = [
    step(
      "given",
      modes,
      { files: { "d/": FOLDER, f: "", g: "" }, modes: { d: "500", f: "000" } },
      { stdout: "500,0,644\n" },
    ),
    step("made", 'fs.mkdirSync("a/b", { recursive: true })', {}, { files: { "a/b": FOLDER } }),
    step(
      "removed",
      'fs.rmSync("a", { recursive: true })',
      { files: { "a/f": "" } },
      { files: { a: null, "a/f": null } },
    ),
    step("emptied", 'fs.rmSync("a/f")', { files: { a: FOLDER, "a/f": "" } }, { files: { "a/f": null } }),
    step("chmod", 'fs.chmodSync("f", 0o777)', { files: { f: "x" } }, { files: { f: "x" }, modes: { f: "777" } }),
    step(
      "private",
      'fs.mkdirSync("d", 0o700); fs.writeFileSync("d/key", "k", { mode: 0o600 }); fs.writeFileSync("d/pub", "p")',
      {},
      { files: { "d/key": "k", "d/pub": "p" }, modes: { d: "700", "d/key": "600" } },
    ),
    step("unseen", 'fs.mkdirSync("d"); fs.chmodSync("f", 0o777)', { files: { f: "x" } }, {}),
    step("nothing there", "", { modes: { f: "600" } }, {}),
  ];
  const { folder, json } = workspace({ "suite.json": suiteOf(cases), "cli.cjs": EVAL });
  const program = [
    process.execPath,
    `${PROJECT}/dist/invigil.cjs`,
    "run",
    "suite.json",
    "--report",
    "r.json",
    ...COMMAND,
  ];
  const { stdout } = await exec("sh", ["-c", 'umask 077; exec "$@"', "sh", ...program, "--", "node", "cli.cjs"], {
    cwd: folder,
  });
  const failed = json("r.json").results.filter(({ verdict }) => verdict !== "pass");
  expect(failed.map(({ id, reason }) => [id, reason])).toEqual([
    ["unseen", "mismatch"],
    ["nothing there", "protocol"],
  ]);
  expect(stdout).toContain("Empty folders and modes are part of the value");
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
    for (const { output } of ends) expect(output).toMatch(/a broken program/i);
    expect([run.json("bare.json").cases, existsSync(run.path("gaps.yaml"))]).toEqual([[{ id: "a" }], false]);
  });
});

describe("a stack trace", () => {
  const input = { args: ["throw new RangeError('bad')"] };
  const FAILS = { includes: { status: 1 } };
  const READS = { matches: { status: 1, stderr: { $regex: "RangeError: bad" } } };
  const cases = [
    { id: "status", input, expect: FAILS },
    { id: "stderr", input, expect: READS },
    { id: "all", input, expect: { allOf: [FAILS, READS] } },
    { id: "either", input, expect: { anyOf: [FAILS, READS] } },
    { id: "ignored", input, expect: gives({ status: 1 }), compare: { ignore: ["/stderr"] } },
    { id: "opening", input, turns: [{ expect: gives() }] },
    { id: "other", input: { args: ["null.x"] }, expect: FAILS },
    { id: "survived", input: { args: ["console.error(new Error())"] }, expect: { includes: { status: 0 } } },
  ];

  test("is a crash, unless the oracle judges stderr", async () => {
    const run = await trial(cases, EVAL, COMMAND);
    expect(run.notPassed).toEqual({
      status: "crash",
      either: "crash",
      ignored: "crash",
      opening: "crash",
      other: "crash",
    });
    expect(run.stdout).toContain("add --refuses RangeError");
  });

  test("is never recorded in place of an oracle", async () => {
    const written = [
      { id: "works", expect: gives() },
      { id: "was-fine", input, expect: gives() },
      { id: "bare", input },
    ];
    const { invigil, json } = workspace({ "suite.json": suiteOf(written), "cli.cjs": EVAL });
    const { output } = await invigil(["record", "suite.json", "--update", ...COMMAND, "--", "node", "cli.cjs"]);
    expect([json("suite.json").cases, output.match(/the subject crashed/g)?.length]).toEqual([written, 2]);
  });

  test("is judged as any failure is, once --refuses names its exception", async () => {
    expect((await trial(cases, EVAL, [...COMMAND, "--refuses", "RangeError"])).notPassed).toEqual({ other: "crash" });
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
