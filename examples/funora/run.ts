// Holds the Python package and invigil-funora to our vectors, and to Funora's own where a copy is at hand.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { pythonEnv } from "../../scripts/python-env.ts";

const here = fileURLToPath(new URL(".", import.meta.url));
const project = join(here, "../..");

const [given] = process.argv.slice(2);
const upstream = given ?? resolve(process.env.INVIGIL_CORPORA ?? join(project, "../shared/corpora"), "funora");
const specs = [{ name: "ours", title: "Invigil's own vectors", root: here }];
if (given !== undefined || existsSync(upstream))
  specs.push({ name: "upstream", title: "Funora's vectors", root: upstream });
else console.log("To run Funora's own vectors too, name a clone of Funora-spec: npm run example funora FOLDER\n");

const participants = {
  python: [pythonEnv(join(here, "requirements.txt")), "-m", "funora.conformance"],
  "invigil-funora": [process.execPath, join(project, "dist/invigil-funora.js")],
};

// Some copies of Funora's vectors lack the file on retries, and a run must then leave it out.
const WITHOUT_RETRIES = ["canonical_form", "resume", "rate_budget", "capabilities", "outbound_governor"];

for (const { name, title, root } of specs) {
  const isWhole = existsSync(join(root, "spec/conformance/retries.vectors.json"));
  const selection = isWhole ? [] : WITHOUT_RETRIES.flatMap((tag) => ["--tag", tag]);
  console.log(`${title}:`);
  for (const [participant, command] of Object.entries(participants)) {
    const report = join(project, "out/funora", `${name}.${participant}.json`);
    const args = [
      "run",
      "funora",
      "--root",
      root,
      ...selection,
      "--name",
      participant,
      "--report",
      report,
      "--",
      ...command,
    ];
    const { status } = spawnSync(process.execPath, [join(project, "dist/invigil.cjs"), ...args], { stdio: "inherit" });
    if (status !== 0) process.exitCode = status ?? 1;
  }
}
console.log("\nThe reports are in out/funora.");
