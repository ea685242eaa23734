import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { UPSTREAMS } from "../../src/scaffold/preset-config.ts";
import { ENV, workspace } from "../support/invigil.ts";
import { describeWith } from "../support/needs.ts";
import { ECHO, suiteOf } from "../support/subjects.ts";

/** A repository whose first commit holds these files, and whose second has moved on. */
function repository(files) {
  const space = workspace(files);
  const env = { ...ENV, GIT_CONFIG_GLOBAL: space.path("none"), GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], {
      cwd: space.folder,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  git("init");
  git("add", ".");
  git("commit", "-m", "first");
  const commit = git("rev-parse", "HEAD");
  git("rm", "-r", ".");
  git("commit", "-m", "second");
  return { ...space, commit, url: pathToFileURL(space.folder).href };
}

/** A user's cache and git settings. Git may use no protocol but local files. */
function machine(gitconfig = "") {
  const home = workspace({ gitconfig });
  const env = {
    INVIGIL_CACHE: home.path("cache"),
    GIT_CONFIG_GLOBAL: home.path("gitconfig"),
    GIT_ALLOW_PROTOCOL: "file",
  };
  return { env, cached: () => readdirSync(home.path("cache/git")).map((name) => home.path(`cache/git/${name}`)) };
}

const TEXT = "$Id$\nline\n";
const project = (root) =>
  workspace({
    "suite.json": {
      ...suiteOf(undefined),
      import: [{ files: "*.txt", input: "${file.text}", expect: { value: TEXT } }],
    },
    "subject.cjs": ECHO,
    "invigil.json": {
      format: "invigil/config@1",
      suites: [{ suite: "suite.json", root }],
      subjects: { one: { command: "node subject.cjs" } },
    },
  });

describeWith(["git"], "a root in git", () => {
  test("in an empty folder, init --suite toml, one edit and run fetch the suite and run it", async () => {
    const upstream = repository({
      "tests/files-toml-1.0.0": "valid/empty.toml\nvalid/empty.json\ninvalid/key.toml\n",
      "tests/valid/empty.toml": "",
      "tests/valid/empty.json": "{}",
      "tests/invalid/key.toml": "=",
    });
    const { env } = machine(`[url "${upstream.url}"]\ninsteadOf = ${UPSTREAMS.toml.git}\n`);
    const decoder = workspace({
      "decode.cjs": 'require("fs").readFileSync(0).length ? process.exit(1) : console.log("{}")',
    });
    const space = workspace();
    expect(await space.invigil(["init", "--suite", "toml"], { env })).toMatchObject({ status: 0 });
    expect(existsSync(env.INVIGIL_CACHE)).toBe(false);
    const edited = space.read("invigil.yaml").replace("YOUR-COMMAND", `node ${decoder.path("decode.cjs")}`);
    // No repository of ours can have upstream's hash.
    space.write("invigil.yaml", edited.replace(UPSTREAMS.toml.commit, upstream.commit));
    const run = await space.invigil(["run"], { env });
    expect(run.stderr).toContain("Fetching https://github.com/toml-lang/toml-test");
    expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining("mine on toml@1.0.0: 2 pass") });
  });

  test("has the bytes as committed, is fetched by two runs at once, and then needs no repository", async () => {
    const upstream = repository({ "a.txt": TEXT, ".gitattributes": "*.txt text eol=crlf ident filter=shout\n" });
    const { env, cached } = machine('[core]\nautocrlf = true\n[filter "shout"]\nsmudge = tr a-z A-Z\n');
    const space = project({ git: upstream.url, commit: upstream.commit });
    // As in a hook of the user's own repository.
    const inHook = { ...env, GIT_DIR: space.path("own"), GIT_INDEX_FILE: space.path("index") };
    const runs = await Promise.all([env, inHook].map((each) => space.invigil(["run"], { env: each })));
    expect(runs.map(({ status }) => status)).toEqual([0, 0]);
    expect(readdirSync(space.folder).sort()).toEqual(["invigil.json", "subject.cjs", "suite.json"]);
    expect(cached().map((folder) => readFileSync(join(folder, "a.txt"), "utf8"))).toEqual([TEXT]);
    renameSync(upstream.path(".git"), upstream.path("gone"));
    expect(await space.invigil(["run"], { env })).toMatchObject({ status: 0, stderr: "" });
    expect(await space.invigil(["list", "suite.json"], { env })).toMatchObject({ status: 0, stdout: "a\n" });
  });

  test("comes from a server that gives only whole branches", async () => {
    const upstream = repository({ "a.txt": TEXT });
    const { env } = machine("[protocol]\nversion = 0\n");
    expect(await project({ git: upstream.folder, commit: upstream.commit }).invigil(["run"], { env })).toMatchObject({
      status: 0,
    });
  });

  test("leaves nothing in the cache when it cannot be fetched, and is not fetched under --root", async () => {
    const upstream = repository({ "a.txt": TEXT });
    const { env, cached } = machine();
    for (const [root, message, more] of [
      [{ git: upstream.url, commit: "a".repeat(40) }, "it has no commit"],
      [{ git: "nowhere", commit: upstream.commit }, "does not appear to be a git repository"],
      [{ git: upstream.url, commit: upstream.commit }, 'cannot start "git"', { PATH: upstream.folder }],
    ] as const) {
      const run = await project(root).invigil(["run"], { env: { ...env, ...more } });
      expect(run).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/invigil\.json:1:\d+ .*cannot be fetched/),
      });
      expect(run.stderr).toContain(message);
    }
    const space = project({ git: upstream.url, commit: upstream.commit });
    space.write("own/a.txt", TEXT);
    expect(await space.invigil(["run", "--root", "own"], { env })).toMatchObject({ status: 0, stderr: "" });
    expect(cached()).toEqual([]);
  });
});
