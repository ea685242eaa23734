import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { flagsOf, RECIPES, suiteOf } from "../../../examples/recipes/recipes.ts";
import { installPackages } from "../../../scripts/npm-example.ts";
import { claimPort } from "../../../src/subject/transports/http/port.ts";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

function example(name) {
  const folder = join(PROJECT, "examples", name);
  installPackages(folder);
  return (path) => join(folder, path);
}

const idsOf = ({ results }, wanted) => results.filter(({ verdict }) => verdict === wanted).map(({ id }) => id);

test("an MCP server keeps its graph across a restart, unless its file is lost", async () => {
  const path = example("mcp");
  const server = path("node_modules/@modelcontextprotocol/server-memory/dist/index.js");
  const { invigil, json } = workspace({
    "forgetful.mjs": `process.env.MEMORY_FILE_PATH = process.argv[2] + "/" + process.pid; await import(${JSON.stringify(server)});`,
  });
  const run = await invigil(["run", "--config", path("invigil.yaml"), "--subject", "server-memory"]);
  expect([run.status, run.stdout]).toEqual([0, expect.stringContaining("8 pass")]);
  const subject = ["--transport", "jsonrpc", "--", "node", "forgetful.mjs", "{{folder}}"];
  await invigil(["run", path("memory.suite.yaml"), "--filter", "state/*", "--report", "r.json", ...subject]);
  expect(idsOf(json("r.json"), "fail")).toEqual(["state/survives-a-restart"]);
});

test.each([
  ["http-server", { pass: 14, gap: 8 }],
  ["sirv", { pass: 13, gap: 9 }],
])("%s fails just its gaps, with the same report from three servers and from shards", async (name, counts) => {
  const path = example("static-files");
  const { invigil, read, json } = workspace();
  const run = (...flags) => invigil(["run", "--config", path("invigil.yaml"), "--subject", name, ...flags]);
  expect((await run("--report", "one.json")).status).toBe(0);
  expect(json("one.json").counts).toMatchObject({ ...counts, fail: 0, stale: 0 });
  await run("--report", "three.json", "--jobs", "3", "--repeat", "2", "--shuffle", "1");
  for (const shard of [1, 2]) await run("--report", `${shard}.json`, "--shard", `${shard}/2`);
  await invigil(["merge", "1.json", "2.json", "--out", "merged.json"]);
  expect([read("three.json"), read("merged.json")]).toEqual([read("one.json"), read("one.json")]);
});

test("a real server gives the same report when it is already running", async () => {
  const path = example("static-files");
  const { port, release } = await claimPort();
  onTestFinished(release);
  const args = [path("node_modules/http-server/bin/http-server"), path("site"), "-a", "127.0.0.1", "-p", String(port)];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void server.kill());
  await once(server.stdout, "data");
  const { invigil, read } = workspace();
  const run = (...flags) => invigil(["run", "--config", path("invigil.yaml"), "--subject", "http-server", ...flags]);
  await run("--report", "started.json");
  await run("--report", "running.json", "--url", `http://127.0.0.1:${port}`);
  expect(read("running.json")).toBe(read("started.json"));
});

describeWith(["python"], "a real language server", () => {
  const name = "language-server";

  test("gives the diagnostics that the recipe awaits, in the same bytes each time, and others for another text", async () => {
    const suite = readFileSync(suiteOf(name), "utf8");
    const { invigil, read, json } = workspace({
      "s.yaml": suite,
      "other.yaml": suite.replace("import café", "import thé"),
    });
    const run = (file, report) =>
      invigil(["run", file, "--report", report, ...flagsOf(name), "--", ...RECIPES[name]()]);
    expect((await run("s.yaml", "1.json")).stdout).toContain("1 pass");
    await run("s.yaml", "2.json");
    expect(read("2.json")).toBe(read("1.json"));
    await run("other.yaml", "other.json");
    expect(json("other.json").results).toMatchObject([{ verdict: "fail", turn: 3 }]);
  });
});
