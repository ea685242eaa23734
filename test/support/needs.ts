import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describe, inject, test } from "vitest";
import { FOR_FLOWSPEC2, findPython, PYTHON } from "../../scripts/python.ts";
import { PROJECT } from "./invigil.ts";

export const CORPORA = resolve(process.env.INVIGIL_CORPORA ?? resolve(PROJECT, "../shared/corpora"));

const answers = (command, ...args) => spawnSync(command, args, { stdio: "ignore" }).status === 0;

const versionOf = (command) => spawnSync(command, ["--version"], { encoding: "utf8" }).stdout?.trim();

const NEEDS = {
  corpora: ["the public suites (set INVIGIL_CORPORA)", () => existsSync(CORPORA)],
  python: [
    "Python 3.11 or later",
    () => answers(PYTHON, "-c", "import sys, ensurepip; assert sys.version_info >= (3, 11)"),
  ],
  "python<3.14": ["Python 3.11 to 3.13", () => findPython(FOR_FLOWSPEC2) !== undefined],
  bash: ["bash", () => answers("bash", "--version")],
  git: ["git", () => answers("git", "--version")],
  script: ["util-linux's script", () => answers("script", "--version")],
  bun: ["Bun", () => answers("bun", "--version")],
  deno: ["Deno", () => answers("deno", "--version")],
  go: ["Go", () => answers("go", "version")],
  rust: ["Rust", () => answers("cargo", "--version")],
  java: ["a JDK and Maven", () => answers("javac", "-version") && answers("mvn", "--version")],
  chromium: ["chromium on PATH", () => answers("chromium", "--version")],
  firefox: ["firefox-esr on PATH", () => answers("firefox-esr", "--version")],
  jq: ["jq 1.8.2 on PATH", () => versionOf("jq") === "jq-1.8.2"],
  jaq: ["jaq 2.3.0 on PATH", () => versionOf("jaq") === "jaq 2.3.0"],
  xmllint: ["xmllint on PATH", () => answers("xmllint", "--version")],
  actionlint: ["actionlint on PATH", () => answers("actionlint", "--version")],
};

/** A `describe` whose tests are left out, aloud, where a tool is missing. With CI=true that fails. */
export function describeWith(needs: (keyof typeof NEEDS)[], name, body) {
  const programs = needs.filter((need) => need !== "corpora");
  if (programs.length > 0 && inject("tier") !== "interop") {
    throw new Error(`"${name}" needs ${programs.join(" and ")}, so it belongs in a file named *.interop.test.ts.`);
  }
  const missing = needs.filter((need) => !NEEDS[need][1]()).map((need) => NEEDS[need][0]);
  if (missing.length === 0) return describe(name, body);
  const message = `Left out "${name}": it needs ${missing.join(" and ")}.`;
  return test(name, ({ skip }) => {
    if (process.env.CI === "true") throw new Error(message);
    process.stderr.write(`${message}\n`);
    skip(message);
  });
}
