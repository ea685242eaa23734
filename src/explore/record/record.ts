import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InvigilError } from "../../errors.ts";
import type { Json } from "../../json/value.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { planFor, refuseIfIdle } from "../../run/plan.ts";
import type { Progress } from "../../run/run.ts";
import { type SelectOptions, select } from "../../run/select.ts";
import { detailIn } from "../../subject/answer.ts";
import { connect } from "../../subject/connect.ts";
import type { ConnectOptions, Findings, Subject } from "../../subject/subject.ts";
import { assemble, type Draft } from "../../suite/assemble.ts";
import { SUITE_FORMAT } from "../../suite/format.ts";
import type { LoadOptions, Suite } from "../../suite/suite.ts";
import { readSuiteFile } from "../../suite/suite-file.ts";
import { type Answers, askAll, hasValue } from "../answers.ts";
import { readBareInputs } from "./bare-inputs.ts";
import { type Change, changesFor, type Obstacle } from "./changes.ts";
import { SuiteEditor } from "./suite-editor.ts";

export interface RecordSettings extends LoadOptions, SelectOptions, ConnectOptions {
  /** Replaces the oracles that no longer hold. */
  readonly update?: boolean;
  /** A JSON Lines file of inputs to add as cases, and their kind. */
  readonly inputs?: string;
  readonly kind?: string;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Recording extends Findings {
  readonly written: readonly { readonly testCase: Case; readonly changes: readonly Change[] }[];
  readonly unrecorded: readonly ({ readonly testCase: Case } & Obstacle)[];
  /** Cases with an oracle that the subject does not satisfy, and that was to be left alone. */
  readonly kept: readonly Case[];
  readonly unchanged: number;
  readonly duplicates: number;
}

const NEVER_A_VALUE = "the subject never gave a value, and under exec a broken program looks like one that refuses";

/** Writes a subject's answers into a suite file as its oracles. */
export async function record(file: string, subject: Subject, settings: RecordSettings): Promise<Recording> {
  const name = basename(file).replace(/(?<=.)(?:\.suite)?\.\w+$/i, "");
  const ifNew = { name, kind: settings.kind ?? name };
  const draft: Draft = existsSync(file)
    ? await readSuiteFile(file, settings)
    : { settings: ifNew, root: resolve(dirname(file)), cases: [], at: () => ({ file }) };
  const editor = await SuiteEditor.open(file, { format: SUITE_FORMAT, ...ifNew }, settings);
  const bare = settings.inputs === undefined ? undefined : readBareInputs(settings.inputs, draft, settings);
  const fresh = new Set(bare?.cases);
  const suite = await assemble({ ...draft, cases: [...draft.cases, ...fresh] }, "optional");
  const selected = [...select(suite, settings).cases.keys()].filter(({ disabled }) => disabled === undefined);
  if (selected.length > 0 && !selected.some((testCase) => fresh.has(testCase) || editor.holds(testCase.id)) && !bare) {
    throw new InvigilError("has only imported cases, and record never edits the files that a suite imports", {
      place: { file },
      hint: "Write the cases out under cases, or start a suite of your own with --inputs.",
    });
  }

  const { answers, notAsked, findings } = await ask(suite, selected, subject, settings);
  const context = { violation: suite.violation, answerOf: (id: string) => answers.get(id)?.at(-1) };
  const onlyRefused = ![...answers.values()].some(hasValue);
  const mayBeBroken = subject.transport === "exec" && onlyRefused;
  const written: Recording["written"][number][] = [];
  const unrecorded: Recording["unrecorded"][number][] = [];
  const kept: Case[] = [];
  let unchanged = 0;
  for (const testCase of selected) {
    const outcome = notAsked.get(testCase) ?? changesFor(testCase, answers.get(testCase.id) as Answers, context);
    if (!Array.isArray(outcome)) {
      const wanted = settings.update || turnsOf(testCase).some(({ expect }) => expect === undefined);
      if (wanted || answers.get(testCase.id)?.at(-1)?.type === "breakdown") unrecorded.push({ testCase, ...outcome });
      else if (!notAsked.has(testCase)) kept.push(testCase);
      continue;
    }
    const changes = outcome.filter(({ old }) => settings.update || old === undefined);
    if (mayBeBroken && changes.length > 0) {
      unrecorded.push({ testCase, why: NEVER_A_VALUE, detail: detailIn(answers.get(testCase.id)) });
      continue;
    }
    if (changes.length < outcome.length) kept.push(testCase);
    if (outcome.length === 0) unchanged++;
    if (changes.length === 0) continue;
    const { id, kind, input } = testCase;
    const obstacle = fresh.has(testCase)
      ? void editor.add({ id, ...(kind === suite.kind ? {} : { kind }), input, expect: changes[0]?.oracle } as Json)
      : editor.change(id, changes);
    if (obstacle) unrecorded.push({ testCase, ...obstacle });
    else written.push({ testCase, changes });
  }
  await editor.save(settings);
  const warnings = [...suite.warnings, ...findings.warnings];
  if (onlyRefused && written.length > 0)
    warnings.push("The subject never gave a value: check that it is not simply broken.");
  return { written, unrecorded, kept, unchanged, duplicates: bare?.duplicates ?? 0, ...findings, warnings };
}

interface Asked {
  readonly answers: ReadonlyMap<string, Answers>;
  readonly notAsked: ReadonlyMap<Case, Obstacle>;
  readonly findings: Findings;
}

async function ask(suite: Suite, cases: readonly Case[], subject: Subject, settings: RecordSettings): Promise<Asked> {
  const connection = await connect(subject, suite.wire, settings);
  const features = connection.greeting?.features;
  const plan = planFor(suite, cases, features);
  let [all, done]: [Answers[], number] = [[], 0];
  let findings: Findings;
  try {
    refuseIfIdle(plan, features);
    const total = plan.asked.length;
    all = await askAll(connection, plan.asked, () => settings.onProgress?.({ done: ++done, total, failing: 0 }));
  } finally {
    findings = await connection.close();
  }
  const why = "the subject does not claim its features";
  return {
    answers: new Map(plan.asked.map(({ id }, at) => [id, all[at] as Answers])),
    notAsked: new Map(plan.setAside.map(([testCase, , detail]) => [testCase, { why, detail }])),
    findings,
  };
}
