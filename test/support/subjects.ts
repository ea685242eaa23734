import { readFileSync } from "node:fs";
import { workspace } from "./invigil.ts";

/**
 * The source of a subject. `body` runs for each request `r`, with `say(answer)` to answer it, `write(text)` for raw
 * output, `hang()` and the count `seen`. If it neither says nor returns anything, the input is echoed.
 */
export const script = (body = "", { greeting = {}, before = "", after = "" } = {}) => `
const fs = require("node:fs");
const write = (data) => {
  const bytes = Buffer.from(data);
  for (let at = 0; at < bytes.length; ) {
    try { at += fs.writeSync(1, bytes, at); } catch (error) { if (error.code !== "EAGAIN") throw error; }
  }
};
const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const hang = () => sleep(1e9);
let seen = 0;
${before}
write(${JSON.stringify(`${JSON.stringify({ invigil: 1, name: "subject", ...greeting })}\n`)});
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const r = JSON.parse(line);
  seen++;
  const say = (answer) => { write(JSON.stringify({ id: r.id, ...answer }) + "\\n"); return true; };
  const done = (() => { ${body} })();
  if (!done) say({ value: r.input });
}).on("close", () => { ${after} });
`;

/** Answers with the very text of its input, so that nothing is lost on its side. */
export const ECHO = script(
  `write('{"id":' + r.id + ',"value":' + line.slice(line.indexOf('"input":') + 8) + "\\n"); return true;`,
);

export const suiteOf = (cases, settings = {}) => ({
  format: "invigil/suite@1",
  name: "suite",
  kind: "echo",
  ...settings,
  cases,
});
export const gapsOf = (...gaps) => ({
  format: "invigil/gaps@1",
  gaps: gaps.map((gap) => ({ id: "known", reason: "Known.", ...gap })),
});

/** Cases `c0`, `c1`, … that expect their own number back. */
export const numbered = (count) =>
  Array.from({ length: count }, (_, n) => ({ id: `c${n}`, input: n, expect: { value: n } }));

/** Runs a subject's source on a suite: a list of cases, a whole suite, or YAML text. */
export async function trial(suite, source = script(), flags = [], { gaps = undefined, files = {}, env = {} } = {}) {
  const name = typeof suite === "string" ? "suite.yaml" : "suite.json";
  const space = workspace({ [name]: Array.isArray(suite) ? suiteOf(suite) : suite, "subject.cjs": source, ...files });
  if (gaps) space.write("gaps.json", gaps);
  const args = ["run", name, "--report", "report.json", ...(gaps ? ["--gaps", "gaps.json"] : []), ...flags];
  const outcome = await space.invigil([...args, "--", "node", "subject.cjs"], { env });
  const report = outcome.status === 2 ? undefined : space.json("report.json");
  const verdicts = Object.fromEntries(
    report?.results.map(({ id, verdict, reason }) => [id, verdict === "fail" ? reason : verdict]) ?? [],
  );
  /** Each case that did not pass, with its verdict or, for a failure, its reason. */
  const notPassed = Object.fromEntries(Object.entries(verdicts).filter(([, verdict]) => verdict !== "pass"));
  return { ...outcome, ...space, report, verdicts, notPassed };
}

/** Whether a process is alive. One that is dead and not yet reaped is not. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
