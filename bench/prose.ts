// Finding the requirements of RFC 9000, and of ten times its text.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Figure, inProject, type Job, ratio, SCRATCH, sideBySide } from "./measure.ts";

export function prose(corpora: string): Figure[] {
  const text = readFileSync(join(corpora, "rfc/rfc9000.txt"), "utf8");
  const jobFor = (copies: number): Job => {
    const [spec, suite] = [`prose-${copies}.txt`, `prose-${copies}.json`];
    const cases = [{ id: "a", kind: "echo", input: 1, expect: { value: 1 } }];
    writeFileSync(join(SCRATCH, spec), text.repeat(copies));
    writeFileSync(
      join(SCRATCH, suite),
      JSON.stringify({ format: "invigil/suite@1", name: "prose", requirements: [{ prose: spec }], cases }),
    );
    return { command: [process.execPath, inProject("dist/invigil.cjs"), "coverage", suite, "--json"] };
  };
  const [once, tenfold] = sideBySide(5, jobFor(1), jobFor(10));
  return [
    { work: "coverage of RFC 9000", measured: `${once.toPrecision(3)} s` },
    ratio("ten times that text beside it", tenfold, once),
  ];
}
