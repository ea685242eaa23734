import { existsSync, linkSync, readdirSync, symlinkSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { temporaryIn, workspace } from "../../support/invigil.ts";
import { gapsOf, isAlive, numbered, script, suiteOf } from "../../support/subjects.ts";
import { adapterFor, casesOf, FAR, LIMIT, librarySpace, mutantsIn, snapshot } from "./library.ts";

const soon = (read) => expect.poll(read, { timeout: 60_000 });
const configOf = (subject) => ({ format: "invigil/config@1", suites: ["suite.json"], subjects: { subject } });
const SCORE = ["--json", "--cases", "0"];

test.each(["SIGKILL", "SIGINT"])("ended by %s amid a mutant, it leaves no change, copy or process", async (signal) => {
  const [temporary, marks] = [workspace(), workspace()];
  const pause = `if (fs.readFileSync("library.cjs", "utf8").includes("<=")) {
    fs.writeFileSync("scribble", "");
    fs.writeFileSync(${JSON.stringify(marks.path("pid"))}, String(process.pid));
    hang();
  }`;
  const space = librarySpace(LIMIT, FAR, { "subject.cjs": adapterFor(undefined, pause) });
  const before = snapshot(space.folder);
  const running = space.mutate([], { env: temporaryIn(temporary.folder) });
  await soon(() => existsSync(marks.path("pid")) && marks.read("pid")).toBeTruthy();
  expect(readdirSync(temporary.folder)).not.toEqual([]);
  running.child.kill(signal);
  await running;
  await soon(() => readdirSync(temporary.folder)).toEqual([]);
  await soon(() => isAlive(Number(marks.read("pid")))).toBe(false);
  expect(snapshot(space.folder)).toEqual(before);
});

test.each([
  ["symbolic", symlinkSync],
  ["hard", linkSync],
])("writes nothing through a %s link to a source file elsewhere", async (_, link) => {
  const elsewhere = workspace({ "real.cjs": LIMIT });
  const space = workspace({ "subject.cjs": adapterFor(), "suite.json": suiteOf(FAR) });
  link(elsewhere.path("real.cjs"), space.path("library.cjs"));
  const before = snapshot(elsewhere.folder);
  const outcome = await space.invigil([
    "mutate",
    "suite.json",
    "--source",
    "library.cjs",
    ...SCORE,
    "--",
    "node",
    "subject.cjs",
  ]);
  expect(mutantsIn(outcome).at(-1).status).toBe("Killed");
  expect(snapshot(elsewhere.folder)).toEqual(before);
});

test("kills a mutant that loops, even with no timeout, and names the case", async () => {
  const library = "function fits(n) { while (n > 5) n >>= 1; return n; }\nmodule.exports = { fits };";
  const space = librarySpace(library, casesOf([1, 1], [9, 4]));
  const hung = mutantsIn(await space.mutate([...SCORE, "--timeout", "0"])).filter(({ status }) => status === "Timeout");
  expect(hung).toContainEqual(expect.objectContaining({ replacement: "0", killedBy: ["c1"] }));
});

// A mutant is first asked, alone, the case that killed the one before it.
test.each([
  ["in a batch", LIMIT],
  ["on a single case", LIMIT.replace("(n) => n", "(n, on = true) => ({ true: n })[on]")],
])("a stall %s that does not come back kills no mutant", async (_, library) => {
  const mark = JSON.stringify(workspace().path("stalled"));
  const stall = `if (fs.readFileSync("library.cjs", "utf8").includes("<=") && !fs.existsSync(${mark})) {
    fs.writeFileSync(${mark}, "");
    hang();
  }`;
  const subject = script(`${stall} return say({ value: library.fits(r.input) });`, {
    before: 'const library = require("./library.cjs");',
  });
  const mutants = mutantsIn(await librarySpace(library, FAR, { "subject.cjs": subject }).mutate(SCORE));
  const { status } = mutants.find(({ replacement }) => replacement === "<=");
  expect([status, existsSync(JSON.parse(mark))]).toEqual(["Survived", true]);
});

/** Its first three mutants change nothing. */
const IDLE =
  "const fits = (n, a = true, b = true, c = true, on = true) => ({ true: n })[on] ?? null;\nmodule.exports = { fits };";
const answering = (value, before = "") =>
  script(`return say({ value: ${value} });`, { before: `const library = require("./library.cjs"); ${before}` });

test("a case that starts to fail by chance after the first runs kills nothing", async () => {
  const log = JSON.stringify(workspace().path("starts"));
  const before = `fs.appendFileSync(${log}, "."); const starts = fs.statSync(${log}).size;`;
  const subject = answering("r.input === 1 && starts > 2 && starts % 3 ? -1 : library.fits(r.input)", before);
  const { stdout, stderr } = await librarySpace(IDLE, numbered(2), { "subject.cjs": subject }).mutate([
    "--cases",
    "0",
    "--jobs",
    "1",
  ]);
  expect(stdout).toMatch(/40% +2 +0 +3 +0[\s\S]*on 1 case/);
  expect(stderr).toContain('left out 1 case, such as "c1", that the unchanged subject fails only sometimes');
});

test("a subject that fails whichever case comes first gets no score", async () => {
  const space = librarySpace(IDLE, numbered(4), { "subject.cjs": answering("seen > 1 ? library.fits(r.input) : -1") });
  expect(await space.mutate(["--cases", "0", "--jobs", "1"])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("fails cases by chance or by their order"),
  });
});

test("a build in the copy sees that its output is out of date", async () => {
  const space = librarySpace(LIMIT, [...FAR, { id: "broken", input: 7341, expect: { value: true } }], {
    "build.cjs": `const fs = require("node:fs"), time = (file) => fs.statSync(file).mtimeMs;
      if (time("library.cjs") > time("old.cjs")) fs.copyFileSync("library.cjs", "old.cjs");`,
    "old.cjs": LIMIT.replace("<", "<="),
    "subject.cjs": adapterFor("./old.cjs"),
    "invigil.json": configOf({ command: "node subject.cjs", build: "node build.cjs" }),
  });
  utimesSync(space.path("old.cjs"), 1e9, 1e9);
  const { stdout } = await space.invigil(["mutate", "--source", "library.cjs", "--cases", "0"]);
  expect(stdout).toMatch(/25% +1 +0 +3 +0[\s\S]*Left out 1 case/);
});

test("refuses a build that writes outside the folder, and leaves it unmutated", async () => {
  const elsewhere = workspace();
  const built = elsewhere.path("built.cjs");
  const space = librarySpace(LIMIT, FAR, {
    "build.cjs": `require("node:fs").copyFileSync("library.cjs", ${JSON.stringify(built)});`,
    "subject.cjs": adapterFor(built),
    "invigil.json": configOf({ command: "node subject.cjs", build: "node build.cjs" }),
  });
  const { status, stderr } = await space.invigil(["mutate", "--source", "library.cjs", "--jobs", "1"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("build writes outside its folder")]);
  expect(elsewhere.read("built.cjs")).toBe(LIMIT);
});

test("exits 2 if a search fails and no hole is found", async () => {
  const mark = JSON.stringify(workspace().path("scored"));
  // A survivor takes two starts to score.
  const twice = `if (fs.readFileSync("library.cjs", "utf8").includes("false"))
    fs.writeFileSync(${mark} + fs.existsSync(${mark} + false), "", { flag: "wx" });`;
  const space = librarySpace("module.exports = { fits: (n, unused = true) => n };", numbered(1), {
    "subject.cjs": adapterFor(undefined, twice),
  });
  expect(await space.mutate()).toMatchObject({ status: 2, stdout: expect.stringContaining("the search ended early") });
});

test("a seed replays a sample and its holes, with any number of jobs", async () => {
  const limits = [100, 200, 300, 400, 500, 600].map((limit) => `n < ${limit}`);
  const library = `const fits = (n) => [${limits}];\nmodule.exports = { fits };`;
  const space = librarySpace(library, casesOf([1, limits.map(() => true)]));
  const sample = async (...flags) =>
    mutantsIn(await space.mutate(["--json", "--sample", "4", "--cases", "800", ...flags]));
  const first = await sample("--jobs", "1");
  expect([first.length, first.some(({ hole }) => hole)]).toEqual([4, true]);
  expect(await sample("--jobs", "3")).toEqual(first);
  expect((await sample("--seed", "2")).map(({ id }) => id)).not.toEqual(first.map(({ id }) => id));
});

test("a survivor that no input tells apart is not distinguished, and no file is written", async () => {
  const space = librarySpace("const fits = (n, unused = true) => n;\nmodule.exports = { fits };", casesOf([1, 1]));
  const { status, stdout } = await space.mutate(["--cases", "200", "--out", "holes.yaml"]);
  expect([status, existsSync(space.path("holes.yaml"))]).toEqual([0, false]);
  expect(stdout).toContain("1 survivor not distinguished");
});

test.each([
  ["chance", "Math.random()"],
  ["earlier cases", "seen > 12"],
  ["the copy's path", "process.cwd()"],
])("answers that depend on %s make no hole", async (_, value) => {
  const subject = script(`return say({ value: r.input === 1 ? library.fits(1) : ${value} });`, {
    before: 'const library = require("./library.cjs");',
  });
  const { status, stdout } = await librarySpace(LIMIT, casesOf([1, true]), { "subject.cjs": subject }).mutate([
    "--cases",
    "100",
  ]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("3 survivors not distinguished")]);
});

test("finds every hole if the user's folder changes during the run", async () => {
  const edit = `if (fs.readFileSync("library.cjs", "utf8").includes("<=")) {
    fs.writeFileSync(Buffer.from(process.env.LIBRARY, "hex"), "exports.fits = () => null;");
    fs.rmSync(Buffer.from(process.env.SWAP, "hex"), { force: true });
  }`;
  const space = librarySpace(LIMIT, FAR, { "subject.cjs": adapterFor(undefined, edit), "library.swp": "" });
  // A plain path would be redirected to the copy.
  const hidden = (name) => Buffer.from(space.path(name)).toString("hex");
  const env = { LIBRARY: hidden("library.cjs"), SWAP: hidden("library.swp") };
  const holes = mutantsIn(await space.mutate(["--json"], { env })).filter(({ hole }) => hole);
  expect([holes.length, existsSync(space.path("library.swp"))]).toEqual([3, false]);
});

test("a case that fails already kills nothing, and one under a gap kills a mutant that makes it pass", async () => {
  const space = librarySpace(LIMIT, [...FAR, { id: "wrong", input: 7341, expect: { value: true } }], {
    "gaps.json": gapsOf({ cases: ["wrong"] }),
  });
  expect((await space.mutate(["--cases", "0"])).stdout).toMatch(/25% +1 +0 +3 +0[\s\S]*Left out 1 case/);
  expect((await space.mutate(["--cases", "0", "--gaps", "gaps.json"])).stdout).toMatch(/75% +3 +0 +1 +0/);
});

test("runs the config's build for each mutant, and exits 2 without it", async () => {
  const build = `const fs = require("node:fs"), text = fs.readFileSync("library.cjs", "utf8");
    if (text.includes("<=")) process.exit(1);
    fs.writeFileSync("built.cjs", text);`;
  const space = librarySpace(LIMIT, FAR, {
    "build.cjs": build,
    "built.cjs": LIMIT,
    "subject.cjs": adapterFor("./built.cjs"),
  });
  const mutate = (subject) => {
    space.write("invigil.json", configOf({ command: "node subject.cjs", ...subject }));
    return space.invigil(["mutate", "--source", "library.cjs", ...SCORE]);
  };
  expect(await mutate({})).toMatchObject({ status: 2, stderr: expect.stringContaining("the copy is not what runs") });
  const statuses = mutantsIn(await mutate({ build: "node build.cjs" })).map(({ status }) => status);
  expect(statuses).toEqual(["CompileError", "Survived", "Survived", "Killed"]);
  expect(space.read("built.cjs")).toBe(LIMIT);
});

test("leaves out a file that no case runs, and says so", async () => {
  const space = librarySpace(LIMIT, FAR, { "unused.cjs": LIMIT });
  const { stdout, stderr } = await space.mutate(["--source", "unused.cjs", "--cases", "0"]);
  expect(stderr).toContain("left out unused.cjs, which no case was seen to run");
  expect(stdout).toMatch(/unused\.cjs +0% +0 +0 +0 +4 +0\nall +12%/);
});

test("reads a source file with a BOM and CRLF, in a folder named by an absolute path", async () => {
  const space = librarySpace(`\ufeff${LIMIT.replaceAll("\n", "\r\n")}`);
  const args = [
    "mutate",
    "suite.json",
    "--source",
    "library.cjs",
    "--cases",
    "0",
    "--",
    "node",
    space.path("subject.cjs"),
  ];
  expect((await space.invigil(args)).stdout).toMatch(/library\.cjs +25% +1 +0 +3 +0/);
});

test("finds holes in a subject that has no adapter", async () => {
  const filter = 'console.log(require("./library.cjs").fits(Number(require("node:fs").readFileSync(0, "utf8"))));';
  const space = librarySpace(LIMIT, FAR, { "subject.cjs": filter, "suite.json": suiteOf(FAR, { stdout: "json" }) });
  const mutants = mutantsIn(await space.mutate(["--transport", "exec", "--json", "--cases", "16"]));
  expect(mutants[0]).toMatchObject({ replacement: "<=", hole: { input: 7341 } });
});
