import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { UPSTREAMS } from "../../../src/commands/init/preset-config.ts";
import { ENV, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { ECHO, suiteOf } from "../../support/subjects.ts";

/** A repository whose first commit holds these files, and whose second has moved on. */
function repository(files, submodules = {}, hash = "sha1") {
  const space = workspace(files);
  const env = { ...ENV, GIT_CONFIG_GLOBAL: space.path("none"), GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], {
      cwd: space.folder,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  git("init", `--object-format=${hash}`);
  git("add", ".");
  for (const [path, { url, commit }] of Object.entries<{ url: string; commit: string }>(submodules)) {
    git("config", "-f", ".gitmodules", `submodule.${path}.path`, path);
    git("config", "-f", ".gitmodules", `submodule.${path}.url`, url);
    git("update-index", "--add", "--cacheinfo", `160000,${commit},${path}`);
    git("add", ".gitmodules");
  }
  git("commit", "-m", "first");
  const commit = git("rev-parse", "HEAD");
  git("read-tree", "--empty");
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
      import: [{ files: "**/*.txt", input: "${file.text}", expect: { value: TEXT } }],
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

  test("has its submodules and theirs, at their commits", async () => {
    const inner = repository({ "c.txt": TEXT });
    const outer = repository({ "b.txt": TEXT }, { "in ner": { ...inner, url: `../${basename(inner.folder)}` } });
    const upstream = repository({ "a.txt": TEXT }, { "more/outer": outer });
    const { env } = machine();
    const space = project({ git: upstream.url, commit: upstream.commit });
    const stdout = "a\nmore/outer/b\nmore/outer/in ner/c\n";
    expect(await space.invigil(["list", "suite.json"], { env })).toMatchObject({ stdout });
    expect(await space.invigil(["list", "suite.json"], { env })).toMatchObject({ stdout, stderr: "" });
  });

  test("reports a submodule that cannot be fetched, and fetches it once it can", async () => {
    const inner = repository({ "b.txt": TEXT });
    const upstream = repository({ "a.txt": TEXT }, { more: inner });
    const { env } = machine();
    const space = project({ git: upstream.url, commit: upstream.commit });
    const report = async () => {
      await space.invigil(["run", "--report", "r.json"], { env });
      return space.json("r.json");
    };
    renameSync(inner.path(".git"), inner.path("gone"));
    expect((await report()).warnings).toEqual([
      { reason: "left-out", message: "1 git submodule is left out for not being checked out, at more." },
    ]);
    renameSync(inner.path("gone"), inner.path(".git"));
    const { counts, warnings } = await report();
    expect([counts.pass, warnings]).toEqual([2, undefined]);
  });

  test("is fetched again when a cached file is deleted, edited or added, and refused if it cannot be", async () => {
    const upstream = repository({ "a.txt": TEXT }, { more: repository({ "b.txt": TEXT }) });
    const { env, cached } = machine();
    const space = project({ git: upstream.url, commit: upstream.commit });
    const run = () => space.invigil(["run"], { env });
    await run();
    const [folder] = cached();
    const whole = { status: 0, stdout: expect.stringMatching(/: 2 pass\n/) };
    rmSync(join(folder, "more/b.txt"));
    expect(await run()).toMatchObject(whole);
    writeFileSync(join(folder, "mine.txt"), "mine");
    const repair = await run();
    expect(repair).toMatchObject(whole);
    expect(readFileSync(join(/kept in (.*)/.exec(repair.stderr)?.[1] ?? "", "mine.txt"), "utf8")).toBe("mine");
    renameSync(upstream.path(".git"), upstream.path("gone"));
    writeFileSync(join(folder, "a.txt"), TEXT);
    expect(await run()).toMatchObject({ ...whole, stderr: "" });
    writeFileSync(join(folder, "a.txt"), TEXT.toUpperCase());
    expect(await run()).toMatchObject({ status: 2, stderr: expect.stringContaining("may have been changed") });
  });

  test.each([
    ["sha1", "sha256"],
    ["sha256", "sha1"],
  ])("with %s hashes is fetched where git defaults to %s", async (hash, usual) => {
    const upstream = repository({ "a.txt": TEXT }, {}, hash);
    const env = { ...machine().env, GIT_DEFAULT_HASH: usual };
    const run = await project({ git: upstream.url, commit: upstream.commit }).invigil(["run"], { env });
    expect(run.status).toBe(0);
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
