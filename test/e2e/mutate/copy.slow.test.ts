import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { script, suiteOf } from "../../support/subjects.ts";
import { adapterFor, casesOf, FAR, LIMIT, librarySpace, mutantsIn, snapshot } from "./library.ts";

const SCORE = ["--json", "--cases", "0", "--jobs", "1"];
/** These kill all four mutants of `LIMIT`. */
const NEAR = casesOf([7340, true], [7341, false]);
const statusesIn = (outcome) =>
  outcome.status === 0 ? mutantsIn(outcome).map(({ status }) => status) : outcome.stderr;
const configOf = (subject) => ({ format: "invigil/config@1", suites: ["suite.json"], subjects: { subject } });

test.each([
  ["subject", {}],
  ["build", { build: "node scribble.cjs" }],
])("what the %s writes reaches no real file, through any link", async (_, build) => {
  const places = [
    "../node_modules/.cache/x",
    "../node_modules/hoisted/x",
    "../node_modules/sibling/x",
    "../node_modules/app/x",
    "../.venv/lib/x",
    "../package.json",
    "node_modules/own/x",
    "node_modules/stored/x",
    "linked/x",
  ];
  const space = workspace({
    "package.json": "{}",
    "node_modules/.cache/x": "real",
    "node_modules/hoisted/index.js": "",
    "node_modules/.pnpm/stored@1/node_modules/stored/index.js": 'require("needed");',
    "node_modules/.pnpm/needed@1/node_modules/needed/index.js": "",
    ".venv/pyvenv.cfg": "",
    ".venv/lib/x": "real",
    "sibling/index.js": 'require("hoisted");',
    "elsewhere/x": "real",
    "app/node_modules/own/index.js": "",
    "app/library.cjs": LIMIT,
    "app/suite.json": suiteOf(FAR),
    "app/scribble.cjs": `const fs = require("node:fs");
      for (const name of ["hoisted", "sibling", "own", "stored"]) require(name);
      for (const place of ${JSON.stringify(places)}) fs.writeFileSync(place, "{ }");
      // A script of the environment, such as pip, names it by its full path.
      fs.writeFileSync(fs.readFileSync("../.venv/bin/pip", "utf8"), "");
      fs.writeFileSync(process.env.VIRTUAL_ENV + "/y", "");`,
    "app/subject.cjs": adapterFor("app/library.cjs", 'require("./scribble.cjs");'),
    "app/invigil.json": configOf({ command: "node subject.cjs", ...build }),
  });
  space.write(".venv/bin/pip", space.path(".venv/lib/x"));
  for (const [link, target] of Object.entries({
    "node_modules/sibling": "sibling",
    "node_modules/app": "app",
    "node_modules/.pnpm/stored@1/node_modules/needed": "node_modules/.pnpm/needed@1/node_modules/needed",
    "app/node_modules/stored": "node_modules/.pnpm/stored@1/node_modules/stored",
    "app/linked": "elsewhere",
  })) {
    mkdirSync(dirname(space.path(link)), { recursive: true });
    symlinkSync(space.path(target), space.path(link), "junction");
  }
  const before = snapshot(space.folder);
  const outcome = await space.invigil(["mutate", "--source", "library.cjs", ...SCORE], {
    cwd: space.path("app"),
    env: { VIRTUAL_ENV: space.path(".venv") },
  });
  expect(statusesIn(outcome)).toEqual(["Survived", "Survived", "Survived", "Killed"]);
  expect(snapshot(space.folder)).toEqual(before);
});

test("a build that installs leaves nothing in the user's home, and no mutant at an absolute path", async () => {
  const [home, elsewhere] = [workspace(), workspace()];
  const space = librarySpace(LIMIT, FAR, {
    "build.cjs": `const fs = require("node:fs");
      fs.copyFileSync("library.cjs", require("node:os").homedir() + "/installed");
      fs.copyFileSync("library.cjs", ${JSON.stringify(elsewhere.path("installed"))});
      if (!process.env.MAVEN_OPTS.includes("-Dmaven.install.skip=true")) process.exit(1);`,
    "invigil.json": configOf({ command: "node subject.cjs", build: "node build.cjs" }),
  });
  const env = { HOME: home.folder, USERPROFILE: home.folder };
  const outcome = await space.invigil(["mutate", "--source", "library.cjs", ...SCORE], { env });
  expect(statusesIn(outcome)).toHaveLength(4);
  expect([existsSync(home.path("installed")), elsewhere.read("installed")]).toEqual([false, LIMIT]);
});

const cachingIn = (folder: string) =>
  script(
    `const file = folder + "/" + r.input;
    if (!fs.existsSync(file)) fs.writeFileSync(file, String(library.fits(r.input)));
    return say({ value: JSON.parse(fs.readFileSync(file, "utf8")) });`,
    {
      before: `const library = require("./library.cjs"), os = require("node:os"), folder = ${folder} + "/answers";
        fs.mkdirSync(folder, { recursive: true });`,
    },
  );

test.each(["os.homedir()", "os.tmpdir()", "process.env.XDG_CACHE_HOME", '"."', '"node_modules/.cache"'])(
  "a cache in %s hides no mutant",
  async (folder) => {
    const home = workspace();
    const files = { "subject.cjs": cachingIn(folder), "node_modules/.cache/answers/7341": "false" };
    const env = { HOME: home.folder, USERPROFILE: home.folder, XDG_CACHE_HOME: home.folder };
    const outcome = await librarySpace(LIMIT, NEAR, files).mutate(SCORE, { env });
    expect(statusesIn(outcome)).toEqual(Array(4).fill("Killed"));
    expect(readdirSync(home.folder)).toEqual([]);
  },
);

test("gives no score if a cache that cannot be emptied answers for the code", async () => {
  const space = librarySpace(LIMIT, NEAR, { "subject.cjs": cachingIn(JSON.stringify(workspace().folder)) });
  expect(await space.mutate(SCORE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no case calls a function of library.cjs"),
  });
});

test("a mutant that damages its folder does not get the next one killed", async () => {
  const damage = `if (!fs.existsSync("data/a") || fs.readFileSync("b", "utf8") !== "b") process.exit(1);
    if (fs.readFileSync("library.cjs", "utf8").includes("<=")) {
      fs.rmSync("data", { recursive: true });
      fs.writeFileSync("b", "c");
    }`;
  const space = librarySpace(LIMIT, FAR, { "subject.cjs": adapterFor(undefined, damage), "data/a": "", b: "b" });
  expect(statusesIn(await space.mutate(SCORE))).toEqual(["Survived", "Survived", "Survived", "Killed"]);
});

test("a home that the subject's env sets is kept", async () => {
  const home = workspace({ settings: "" });
  const space = librarySpace(LIMIT, NEAR, {
    "subject.cjs": adapterFor(undefined, 'fs.statSync(process.env.HOME + "/settings");'),
    "invigil.json": configOf({ command: "node subject.cjs", env: { HOME: home.folder } }),
  });
  const outcome = await space.invigil(["mutate", "--source", "library.cjs", ...SCORE]);
  expect(statusesIn(outcome)).toEqual(Array(4).fill("Killed"));
});

test.each([
  ["a wrong answer", "", "isUnlucky() ? null : library.fits(r.input)"],
  ["a crash", "", "isUnlucky() ? process.exit(3) : library.fits(r.input)"],
  ["a failed start", "if (isUnlucky()) process.exit(3);", "library.fits(r.input)"],
])("%s that does not come back counts for nothing", async (_, atStart, value) => {
  const mark = workspace().path("once");
  const before = `const library = require("./library.cjs"), mark = ${JSON.stringify(mark)};
    const isUnlucky = () => String(library.fits).includes("<=") && !fs.existsSync(mark) && !fs.writeFileSync(mark, "");
    ${atStart}`;
  const space = librarySpace(LIMIT, FAR, { "subject.cjs": script(`return say({ value: ${value} });`, { before }) });
  expect(statusesIn(await space.mutate(SCORE))).toEqual(["Survived", "Survived", "Survived", "Killed"]);
  expect(existsSync(mark)).toBe(true);
});

test("a mutant that fails a case only after another case is killed", async () => {
  const library =
    "let busy;\nfunction fits(n) { const was = busy; busy = n; busy = null; return was ?? n; }\nmodule.exports = { fits };";
  const mutants = mutantsIn(await librarySpace(library, casesOf([1, 1], [2, 2])).mutate(SCORE));
  const dropped = mutants.filter(({ mutatorName }) => mutatorName === "dropped statement");
  expect(dropped.slice(0, 2).map(({ status }) => status)).toEqual(["Survived", "Killed"]);
});
