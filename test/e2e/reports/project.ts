import { createHash } from "node:crypto";
import { workspace } from "../../support/invigil.ts";

// Answers with the input's own text, so that nothing is lost, unless its arguments name that input:
// `word=value` gives that JSON, `word=!crash` and `word=!refuse` do so, and `+feature` claims one.
const SUBJECT = `
import { createInterface } from "node:readline";
const words = process.argv.slice(2);
const features = words.filter((word) => word[0] === "+").map((word) => word.slice(1));
const twists = new Map(words.filter((word) => word.includes("=")).map((word) => word.split(/=(.*)/s)));
console.log(JSON.stringify({ invigil: 1, name: process.env.NAME ?? "echo", version: process.env.VERSION ?? "1.0", ...(features.length && { features }) }));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, input } = JSON.parse(line);
  const twist = twists.get(typeof input === "string" ? input : input?.name) ?? twists.get("*");
  if (twist === "!crash") { console.error("secret in stderr"); process.exit(3); }
  if (twist === "!refuse") console.log(JSON.stringify({ id, error: { name: "No", message: String(input) } }));
  else console.log('{"id":' + id + ',"value":' + (twist ?? /"input":(.*?)(,"(conversation|last|now)":[^,]*)*}$/s.exec(line)[1]) + "}");
}
`;

export const echo = (id, input = id, more = {}) => ({ id, input, expect: { value: input }, ...more });
export const suiteOf = (cases, more = {}) => ({
  format: "invigil/suite@1",
  name: "demo",
  kind: "echo",
  cases,
  ...more,
});
export const gapsOf = (...gaps) => ({ format: "invigil/gaps@1", gaps });
export const subject = (...twists) => [process.execPath, "subject.mjs", ...twists];

/** A scratch folder with the subject in it. `run` writes the report `file`, and throws if there is none. */
export function project(files) {
  const space = workspace({ "subject.mjs": SUBJECT, ...files });
  const run = async (file, { suite = "suite.json", flags = [], twists = [], env = {} } = {}) => {
    const ran = await space.invigil(["run", suite, "--report", file, ...flags, "--", ...subject(...twists)], { env });
    if (ran.status > 1) throw new Error(ran.output);
    return ran;
  };
  /** Edits a report and gives it a right digest again, as docs/reference/reports.md says. For plain values only. */
  const forge = (from, to, edit) => {
    const { digest: _, ...report } = space.json(from);
    edit(report);
    space.write(to, { ...report, digest: createHash("sha256").update(canonical(report)).digest("hex") });
  };
  return { ...space, run, forge };
}

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const names = Object.keys(value).sort();
  return `{${names.map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`).join()}}`;
}

/** Text that means something to HTML, XML, Markdown, a terminal, a shell, an address or a CI log. */
export const HOSTILE = [
  "</script><script>window.hacked=1</script>",
  '<img src=x onerror="window.hacked=1">',
  "<!--<script>",
  "]]>&amp;\"'",
  "nul\u0000esc\u001b[31m",
  "line\n::error::injected\r%0A,x:y",
  "##[error]old",
  "a|b\\|c",
  "```\n# title `` [x](javascript:1) @someone",
  "lone\ud800\u2028\u202e\uffff",
  "__proto__",
  "x/#&case=y%zz\\u0041 $& $(z)/",
];
