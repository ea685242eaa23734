// `npm start`: what Invigil can show with nothing but Node.js.
import { spawnSync } from "node:child_process";

function run(title: string, ...args: string[]): void {
  console.log(`${title}\n`);
  const { status } = spawnSync(process.execPath, ["dist/invigil.cjs", "run", ...args], { stdio: "inherit" });
  if (status !== 0) process.exitCode = status ?? 1;
  console.log();
}

run("Three Markdown libraries, held to the CommonMark spec:", "--config", "examples/commonmark/invigil.yaml");
run(
  "Funora's protocol: our vectors, against the participant in TypeScript:",
  ...["funora", "--root", "examples/funora", "--name", "invigil-funora", "--out", "out/funora"],
  ...["--", process.execPath, "dist/invigil-funora.js"],
);
console.log("flowspec2's test kit needs Python 3.11 to 3.13. To run it: npm run example flowspec2");
