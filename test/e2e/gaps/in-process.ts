import { readFileSync, writeFileSync } from "node:fs";
import { run } from "../../../src/api/library.ts";
import { gapsFor } from "../../../src/gaps/read.ts";
import { openFile } from "../../../src/gaps/update/open-file.ts";
import { reconcile } from "../../../src/gaps/update/reconcile.ts";
import { runSuite } from "../../../src/run/run.ts";
import { load } from "../../../src/suite/load.ts";
import { workspace } from "../../support/invigil.ts";
import { suiteOf } from "../../support/subjects.ts";

export class Refusal extends Error {
  name = "Refusal";
}

export const OTHER_PLATFORM = process.platform === "win32" ? "linux" : "win32";

/** Cases that expect their input back, from an object of inputs by id. */
export const echoes = (inputs) =>
  Object.entries(inputs).map(([id, input]) => ({ id, input, expect: { value: input } }));

/** Echoes, except for the inputs that `answers` has. A function there is called. */
export const subjectOf = (answers = {}) => ({
  name: "subject",
  refuses: [Refusal],
  kinds: {
    echo(input) {
      const answer = Object.hasOwn(answers, input) ? answers[input] : input;
      return typeof answer === "function" ? answer() : answer;
    },
  },
});

export const throws = (error) => () => {
  throw error;
};

/** A suite and its gaps files, run and updated without starting a process. */
export function project(cases, files, space = workspace()) {
  const gaps = Object.keys(files).map((name) => space.path(name));
  const suite = space.path("suite.json");
  const setCases = (list) => space.write("suite.json", suiteOf(list));
  setCases(cases);
  for (const [name, content] of Object.entries(files)) if (content !== undefined) space.write(name, content);
  return {
    ...space,
    setCases,
    bytes: (name) => readFileSync(space.path(name)),
    async run(answers, options = {}) {
      const result = await run({ suite, gaps, subject: subjectOf(answers), ...options });
      return { ...result, verdicts: Object.fromEntries(result.report.results.map(({ id, verdict }) => [id, verdict])) };
    },
    async update(answers, options = {}) {
      const open = await Promise.all(
        gaps.map((path) => openFile(path, "suite", { isShared: false, severalSuites: false })),
      );
      const finished = await runSuite(await load(suite, {}), subjectOf(answers), gapsFor("suite", open), options);
      const outcome = reconcile(open, finished, options);
      for (const { editor } of open) writeFileSync(editor.file, editor.bytes());
      return outcome;
    },
  };
}
