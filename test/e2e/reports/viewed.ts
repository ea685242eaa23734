import { echo, gapsOf, HOSTILE, project, subject, suiteOf } from "./project.ts";

export const SUITE = `format: invigil/suite@1
name: demo
kind: echo
cases:
  - { id: fine, input: fine-input, expect: { value: fine-input } }
  - { id: wrong, input: a, expect: { value: b } }
  - { id: known, input: a, expect: { value: c } }
  - { id: mended, input: a, expect: { value: a } }
  - { id: optional, input: a, requires: [two], expect: { value: a } }
  - { id: off, input: a, disabled: Later., expect: { value: a } }
`;
const config = (subjects) => ({ format: "invigil/config@1", suites: ["a,b/suite.yaml"], subjects });
const echoing = { command: subject("+one"), gaps: "gaps.json" };
const hostileCases = HOSTILE.map((text) => ({ id: text, input: text, expect: { value: "" } }));

/** A project with every verdict, a subject that cannot start, and hostile text. */
export const viewsProject = () =>
  project({
    "a,b/suite.yaml": SUITE,
    "gaps.json": gapsOf({ id: "g", reason: "A known fault.", cases: ["known", "mended", "nothing"] }),
    "invigil.json": config({ echo: echoing }),
    "broken.json": config({ echo: echoing, ghost: { command: [process.execPath, "no-such-file.js"] } }),
    "hostile.json": suiteOf([...hostileCases, ...HOSTILE.map((text, at) => echo(`known/${at}`, text))], {
      name: HOSTILE[1],
    }),
    "hostile-gaps.json": gapsOf(...HOSTILE.map((text, at) => ({ id: text, reason: text, cases: [`known/${at}`] }))),
  });

export const views = (stem) => [
  "--junit",
  `${stem}.xml`,
  "--markdown",
  `${stem}.md`,
  "--html",
  `${stem}.html`,
  "--annotations",
];

/** Writes the views run.*, hostile.* and broken.* into that project. */
export async function runForViews(space) {
  const ran = await space.invigil(["run", "--config", "invigil.json", "--report", "report.json", ...views("run")]);
  const hostile = await space.run("hostile-report.json", {
    suite: "hostile.json",
    twists: ["*=!refuse"],
    flags: ["--gaps", "hostile-gaps.json", ...views("hostile")],
    env: { NAME: HOSTILE[7], VERSION: HOSTILE[0] },
  });
  await space.invigil(["run", "--config", "broken.json", ...views("broken")]);
  return { ran, hostile };
}
