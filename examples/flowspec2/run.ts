// Holds flowspec2 to its packaged corpus, and to two larger ones that are built here from flows of our own.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { FOR_FLOWSPEC2, requirePython } from "../../scripts/python.ts";
import { pythonEnv } from "../../scripts/python-env.ts";
import { writeCorpus } from "./write-corpus.ts";

const here = fileURLToPath(new URL(".", import.meta.url));
const project = join(here, "../..");
const out = resolve(process.argv[2] ?? join(project, "out/flowspec2"));
const python = pythonEnv(join(project, "adapters/flowspec2/requirements.txt"), requirePython(FOR_FLOWSPEC2));

function invigil(args: readonly string[], adapterArgs: readonly string[] = []): string {
  const adapter = [python, join(project, "adapters/flowspec2/adapter.py"), ...adapterArgs];
  const command = [join(project, "dist/invigil.cjs"), ...args, "--", ...adapter];
  // The adapter looks for a profile's module in its working folder.
  const { status, stdout } = spawnSync(process.execPath, command, {
    cwd: here,
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
  });
  if (status === 0) return stdout.trimEnd();
  console.log(stdout);
  return process.exit(status ?? 1);
}

function hold(name: string, corpus: string, adapterArgs: readonly string[] = []): void {
  const report = join(out, `${name}.report.json`);
  console.log(invigil(["run", "flowspec2", "--root", corpus, "--native-report", report], adapterArgs));
}

console.log("The corpus that comes with flowspec2:");
const locate = "import importlib.util as u; print(u.find_spec('flowspec2').submodule_search_locations[0])";
hold("packaged", join(execFileSync(python, ["-c", locate], { encoding: "utf8" }).trim(), "authoring/corpus"));

console.log("\nRecording the traces of our conversations:");
const conversations = join(out, "recorded/conversations.suite.yaml");
cpSync(join(here, "flows"), join(out, "recorded/flows"), { recursive: true });
cpSync(join(here, "conversations.suite.yaml"), conversations);
console.log(invigil(["record", conversations]).split("\n").at(-1));

console.log("\nOur corpus for the reference profile:");
hold("reference", await writeCorpus([join(here, "diagnostics.suite.yaml"), conversations], out, "reference"));

console.log("\nOur corpus for the profile in kiosk.py:");
hold("kiosk", await writeCorpus([join(here, "kiosk.suite.yaml")], out, "kiosk"), ["--profile", "kiosk:profile"]);

console.log(`\nThe corpora and their ctk-reports are in ${out}.`);
