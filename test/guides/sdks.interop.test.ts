import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { pythonEnv } from "../../scripts/python-env.ts";
import { CLI, exec, PROJECT, workspace } from "../support/invigil.ts";
import { describeWith } from "../support/needs.ts";

const GUIDE = readFileSync(join(PROJECT, "docs/guides/sdks.md"), "utf8");
/** A file to write or add to, output to expect, or a command. */
const STEP = /(?:(?<verb>Write|Add to) `(?<file>[^`]+)`:\n\n)?```\w+\n(?<text>.*?)^```|^ {4}(?<command>npx [^\n]+)/gms;

/** An empty folder, with links in place of what the guide installs. */
function installed() {
  const project = workspace({ "package.json": { devDependencies: { invigil: "*" } } });
  mkdirSync(project.path("node_modules/.bin"), { recursive: true });
  symlinkSync(PROJECT, project.path("node_modules/invigil"));
  symlinkSync(CLI, project.path("node_modules/.bin/invigil"));
  symlinkSync(join(PROJECT, "node_modules/got"), project.path("node_modules/got"));
  const python = pythonEnv(join(PROJECT, "examples/retries/python/requirements.txt"));
  symlinkSync(dirname(dirname(python)), project.path(".venv"));
  return project;
}

describeWith(["python"], "the guide for several SDKs", () => {
  test("can be followed as written, and shows real output", async () => {
    const project = installed();
    const env = { VIRTUAL_ENV: undefined, NO_PROXY: "127.0.0.1" };
    const statuses = [];
    let output = "";
    for (const { groups } of GUIDE.matchAll(STEP)) {
      const { verb, file, text, command } = groups;
      if (command) {
        const ran = await exec("sh", ["-c", command], { cwd: project.folder, env });
        statuses.push(ran.status);
        output = command.includes(" record ") ? project.read("retries.suite.yaml") : ran.output;
        if (command.includes(" gaps update ")) output = project.read("python/gaps.yaml");
      } else if (file) {
        project.write(file, (verb === "Write" ? "" : project.read(file)) + text);
      } else {
        for (const piece of text.split("…\n")) expect(output).toContain(piece);
      }
    }
    expect(statuses, output).toEqual([0, 1, 0, 0, 0, 0]);
    expect(output).toContain("python on retries: 3 pass, 1 gap");
    expect(project.read("out/junit.xml")).toContain("retries-503");
  });
});
