import { spawn } from "node:child_process";
import { existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, ENV, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { isAlive, numbered, script, suiteOf } from "../../support/subjects.ts";

const WAITING = "Watching for changes";
const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 25 });

/** Starts `invigil run --watch` on a terminal, in the workspace or a folder of it. */
function watching(space, args, folder = ".", env = {}) {
  const terminal = spawn("script", ["-qec", `exec node '${CLI}' run --watch ${args}`, "/dev/null"], {
    cwd: space.path(folder),
    env: { ...ENV, TERM: "xterm", NO_COLOR: "1", ...env },
  });
  const ended = new Promise((resolve) => terminal.on("close", resolve));
  let unread = "";
  terminal.stdout.setEncoding("utf8").on("data", (text) => {
    unread += text;
  });
  const interrupt = () => {
    terminal.stdin.on("error", () => {}).write("\u0003");
    return ended;
  };
  onTestFinished(async () => {
    await interrupt();
  });
  /** What has been shown since the last call, up to this text. */
  const until = async (text) => {
    await eventually(() => expect(unread).toContain(text));
    const end = unread.indexOf(text) + text.length;
    const shown = unread.slice(0, end);
    unread = unread.slice(end);
    return shown;
  };
  const staysQuiet = async () => {
    await sleep(1000);
    expect(unread).not.toContain("changed");
  };
  return { until, interrupt, staysQuiet };
}

/** Saves as many editors do. */
function saveByRenaming(space, name, content) {
  space.write(`${name}.draft`, content);
  renameSync(space.path(`${name}.draft`), space.path(name));
}

const SUBJECT = script('return say({ value: require("./lib.cjs")(r.input) })');
const RUN = "suite.json --timeout 0 -- node subject.cjs";
const RIGHT = "module.exports = (n) => n";
const WRONG = "module.exports = (n) => (n === 7 ? 0 : n)";

/** A library that starts a process of its own, says who both are, and hangs at the first case. */
const hanging = (file) => `module.exports = (n) => {
  if (n !== 0) return n;
  const child = require("node:child_process").spawn("sleep", ["600"]);
  require("node:fs").writeFileSync("${file}", JSON.stringify([process.pid, child.pid]));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}`;

describeWith(["script"], "--watch on a terminal", () => {
  const project = (files) => workspace({ "suite.json": suiteOf(numbered(10)), "subject.cjs": SUBJECT, ...files });

  test("shows the last failure's new verdict before the rest, and a save in mid-run leaves no process", async () => {
    const space = project({ "lib.cjs": WRONG });
    const { until, interrupt } = watching(space, RUN);
    expect(await until(WAITING)).toContain("9 pass, 1 fail");

    // The first case now hangs, so the verdict can only come if the seventh goes before it.
    space.write("lib.cjs", hanging("first.pids"));
    expect(await until("PASS c7")).toContain("lib.cjs changed");
    const first = await eventually(() => space.json("first.pids"));
    expect(first.map(isAlive)).toEqual([true, true]);

    saveByRenaming(space, "lib.cjs", RIGHT);
    expect(await until(WAITING)).toMatch(/PASS c7.*✓ subject on suite: 10 pass/s);
    expect(first.map(isAlive)).toEqual([false, false]);

    saveByRenaming(space, "lib.cjs", hanging("second.pids"));
    const second = await eventually(() => space.json("second.pids"));
    expect(await interrupt()).toBe(130);
    await eventually(() => expect(second.map(isAlive)).toEqual([false, false]));
  });

  test("comes to rest though outputs, a build and the subject write into the folder, and follows the config", async () => {
    const config = (name) => ({
      format: "invigil/config@1",
      suites: ["suite.json"],
      subjects: { [name]: { build: "node build.cjs", command: "node subject.cjs" } },
      out: "out",
      junit: "junit.xml",
    });
    const space = project({
      "invigil.json": config("one"),
      "source.cjs": WRONG,
      "lib.cjs": "an earlier build",
      "trace.txt": "an earlier run",
      "build.cjs":
        'fs = require("node:fs"); fs.copyFileSync("source.cjs", "lib.cjs"); fs.writeFileSync(process.pid + ".o", "")',
      "subject.cjs": `require("node:fs").writeFileSync("trace.txt", String(process.pid));${SUBJECT}`,
    });
    const { until, staysQuiet } = watching(space, "");
    expect(await until(WAITING)).toMatch(/9 pass, 1 fail.*Taken as written by the run/s);
    await staysQuiet();
    space.write("source.cjs", RIGHT);
    expect((await until(WAITING)).match(/changed/g)).toHaveLength(1);
    expect(space.json("out/suite.one.json").counts.pass).toBe(10);
    await staysQuiet();
    saveByRenaming(space, "invigil.json", config("two"));
    expect(await until(WAITING)).toContain("two on suite: 10 pass");
  });

  test("outlasts a broken suite, and loads an edited module and what it imports afresh", async () => {
    const module =
      'import cases from "../elsewhere/cases.mjs"; export default { name: "suite", kind: "echo", cases: () => cases }';
    const casesOf = (count) => `export default ${JSON.stringify(numbered(count))}`;
    const space = workspace({
      "suite/suite.mjs": "export default {",
      "elsewhere/cases.mjs": casesOf(2),
      "sdk/subject.cjs": script(),
    });
    const { until } = watching(space, "../suite/suite.mjs -- node subject.cjs", "sdk");
    expect(await until(WAITING)).toContain("cannot be loaded");
    space.write("suite/suite.mjs", module);
    expect(await until(WAITING)).toContain("2 pass");
    saveByRenaming(space, "elsewhere/cases.mjs", casesOf(3));
    expect(await until(WAITING)).toContain("3 pass");
    rmSync(space.path("elsewhere/cases.mjs"));
    expect(await until(WAITING)).toContain("cannot be loaded");
    space.write("elsewhere/cases.mjs", casesOf(4));
    expect(await until(WAITING)).toContain("4 pass");
  });

  const remove = (space, name) => rmSync(space.path(name), { recursive: true });
  /** Ways to put other data at data/root/deep/a.json. */
  const REPLACEMENTS = {
    "the root is removed, and made again later": async (space, write, until) => {
      remove(space, "data/root");
      await until("does not exist");
      write("data/root");
    },
    "the root is made again at once": (space, write) => remove(space, "data/root") ?? write("data/root"),
    "a folder in the root is made again": (space, write) => remove(space, "data/root/deep") ?? write("data/root"),
    "the folder above the root is swapped": (space, write) => {
      write("next/root");
      renameSync(space.path("data"), space.path("old"));
      renameSync(space.path("next"), space.path("data"));
    },
    "the root becomes a link": (space, write) => {
      write("next");
      remove(space, "data/root");
      symlinkSync(space.path("next"), space.path("data/root"));
    },
  };

  test.each(Object.keys(REPLACEMENTS))("runs, and goes on watching, when %s", async (how) => {
    const rule = { files: "deep/*.json", input: "${file.data}", expect: { value: 1 } };
    const space = workspace({
      "sdk/suite.json": { ...suiteOf(undefined), import: [rule] },
      "sdk/subject.cjs": script(),
    });
    const write = (root, word = "second") => space.write(`${root}/deep/a.json`, JSON.stringify(word));
    write("data/root", "first");
    const { until } = watching(space, `--root ../data/root ${RUN}`, "sdk");
    await until(WAITING);
    await REPLACEMENTS[how](space, write, until);
    await until("second");
    await until(WAITING);
    write("data/root", "third");
    expect(await until("third")).toContain("a.json changed");
  });

  test("outlasts its own folder, and rests though a build makes a folder again", async () => {
    const files = (lib) => ({
      "invigil.json": {
        format: "invigil/config@1",
        suites: ["suite.json"],
        subjects: { one: { build: "node build.cjs", command: "node subject.cjs" } },
      },
      "suite.json": suiteOf(numbered(10)),
      "subject.cjs": SUBJECT,
      "lib.cjs": lib,
      "build.cjs":
        'fs = require("node:fs"); fs.rmSync("dist", { recursive: true, force: true }); fs.mkdirSync("dist"); fs.writeFileSync("dist/a", "")',
    });
    const space = workspace();
    const make = (lib) => {
      for (const [name, content] of Object.entries(files(lib))) space.write(`sdk/${name}`, content);
    };
    make(WRONG);
    const { until, staysQuiet } = watching(space, "", "sdk");
    await until(WAITING);
    remove(space, "sdk");
    await until("nothing can run in");
    make(RIGHT);
    await until("10 pass");
    await until(WAITING);
    space.write("sdk/lib.cjs", WRONG);
    await until("9 pass");
    await until(WAITING);
    await staysQuiet();
  });

  test("polls when the system has no more watches to give", async () => {
    const space = project({
      "lib.cjs": WRONG,
      ".full.cjs": 'require("node:fs").watch = () => { throw Object.assign(new Error("full"), { code: "ENOSPC" }); };',
    });
    const { until } = watching(space, RUN, ".", { NODE_OPTIONS: `--require ${space.path(".full.cjs")}` });
    expect(await until(WAITING)).not.toContain("not watched");
    space.write("lib.cjs", RIGHT);
    expect(await until(WAITING)).toContain("10 pass");
  });

  test("sees a new data file, and under --bail keeps no report of a run cut short", async () => {
    const rule = { files: "data/*.json", input: "${file.text}", expect: { value: "1" } };
    const space = workspace({
      "suite/suite.json": { ...suiteOf(undefined), import: [rule] },
      "suite/data/b.json": "1",
      "sdk/subject.cjs": script(),
    });
    const { until, staysQuiet } = watching(
      space,
      "../suite/suite.json --bail 1 --report r.json -- node subject.cjs",
      "sdk",
    );
    expect(await until(WAITING)).toContain("1 pass");
    space.write("suite/data/a.json", "2");
    expect(await until(WAITING)).toContain("stopped by --bail");
    expect(existsSync(space.path("sdk/r.json"))).toBe(false);
    await staysQuiet();
  });
});
