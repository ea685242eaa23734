import { basename, dirname, resolve } from "node:path";
import { Editor } from "../../documents/edit/editor.ts";
import type { Edit } from "../../documents/edit/edits.ts";
import { InvigilError } from "../../errors.ts";
import { type Answers, hasValue } from "../../explore/answers.ts";
import { statOf } from "../../files/read.ts";
import { DATE_TAG } from "../../json/dates.ts";
import { isArray, type Json, printJson, valueAt } from "../../json/index.ts";
import { type Case, lacksOracle, turnsOf } from "../../judge/case.ts";
import { hasVariables } from "../../judge/case-variables.ts";
import { maskedCase } from "../../judge/evidence/masked.ts";
import { NOTHING_OBSERVED } from "../../judge/observation.ts";
import { execute, type Job, type Sink } from "../../run/executor.ts";
import type { Progress } from "../../run/run.ts";
import { type Secrets, secretsOf } from "../../secrets/secrets.ts";
import { type SelectOptions, selectInMemory } from "../../select/select.ts";
import { detailIn } from "../../subject/answer.ts";
import { transportOf } from "../../subject/connect.ts";
import type { ConnectOptions, Findings, Subject } from "../../subject/subject.ts";
import { assemble, type Draft } from "../../suite/assemble.ts";
import { CaseList } from "../../suite/case-list.ts";
import { SUITE_FORMAT } from "../../suite/format.ts";
import { notingReads } from "../../suite/load.ts";
import type { LoadOptions } from "../../suite/suite.ts";
import { readSuiteFile } from "../../suite/suite-file.ts";
import { readBareInputs } from "./bare-inputs.ts";
import { changesFor, editsFor, type Obstacle, type OracleChange, secretIn } from "./changes.ts";
import { emptyValueWarnings } from "./empty-values.ts";
import { UNSTEADY, unsteadyAmong } from "./unsteady.ts";
import type { RecordedAttempt } from "./variable-changes.ts";

export interface RecordSettings extends LoadOptions, SelectOptions, ConnectOptions {
  /** Replaces the oracles that no longer hold. */
  readonly update?: boolean;
  /** Writes `error: true` for a refusal, whatever its name. */
  readonly anyError?: boolean;
  /** A JSON Lines file of inputs to add as cases, or a folder of them, and their kind. */
  readonly inputs?: string;
  readonly kind?: string;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Recording extends Findings {
  readonly editor: Editor;
  readonly written: readonly { readonly testCase: Case; readonly changes: readonly OracleChange[] }[];
  readonly unrecorded: readonly ({ readonly testCase: Case } & Obstacle)[];
  /** Cases with an oracle that the subject does not satisfy, and that was to be left alone. */
  readonly kept: readonly Case[];
  readonly unchanged: number;
  readonly duplicates: number;
}

const NEVER_A_VALUE =
  "the subject never gave a value, or exit status 0, and a broken program looks like one that refuses";

/** Turns a subject's answers into oracles. The returned editor holds the new text, and the caller saves it. */
export async function record(file: string, subject: Subject, settings: RecordSettings): Promise<Recording> {
  const name = basename(file).replace(/(?<=.)(?:\.suite)?\.\w+$/i, "");
  const isFolder = settings.inputs !== undefined && statOf(settings.inputs)?.isDirectory();
  const kind = settings.kind ?? (isFolder ? undefined : name);
  const ifNew = { name, ...(kind === undefined ? {} : { kind }) };
  const editor = await Editor.open(file, { format: SUITE_FORMAT, ...ifNew }, settings);
  const loading = notingReads(settings);
  const draft: Draft = editor.original
    ? await readSuiteFile(file, loading)
    : { settings: ifNew, root: resolve(dirname(file)), cases: new CaseList(), at: () => ({ file }) };
  // The file's own cases come first, and imported ones after them.
  const own = valueAt(editor.data, ["cases"]);
  const positions = new Map(draft.cases.ids.slice(0, isArray(own) ? own.length : 0).map((id, at) => [id, at]));
  const bare = settings.inputs === undefined ? undefined : await readBareInputs(settings.inputs, draft, settings);
  const fresh = new Set(bare?.cases);
  for (const testCase of fresh) draft.cases.push(testCase);
  const suite = await assemble(draft, loading, "optional");
  const selected = selectInMemory(suite, settings).filter(({ disabled }) => disabled === undefined);
  if (selected.length > 0 && !selected.some(({ id }) => positions.has(id)) && !bare) {
    throw new InvigilError("has only imported cases, and record never edits the files that a suite imports", {
      place: { file },
      hint: "Write the cases out under cases, or start a suite of your own with --inputs.",
    });
  }

  const secrets = secretsOf([subject], suite.files);
  const { outcomes, answers, ...findings } = await ask({ suite, cases: selected, subject, options: settings }, secrets);
  const onlyRefused = ![...answers.values()].some(hasValue);
  const mayBeBroken = !transportOf(subject).adapter && onlyRefused;
  const written: Recording["written"][number][] = [];
  const unrecorded: Recording["unrecorded"][number][] = [];
  const kept: Case[] = [];
  const edits: Edit[] = [];
  const added: Json[] = [];
  let unchanged = 0;
  for (const testCase of selected) {
    const outcome = outcomes.get(testCase) as OracleChange[] | Obstacle;
    if (!Array.isArray(outcome)) {
      const lacksRequests = testCase.http !== undefined && testCase.http.requests === undefined;
      const wanted = settings.update || lacksRequests || turnsOf(testCase).some(lacksOracle);
      if (wanted || answers.get(testCase.id)?.at(-1)?.type === "breakdown") unrecorded.push({ testCase, ...outcome });
      else if (answers.has(testCase.id)) kept.push(testCase);
      continue;
    }
    const changes = outcome
      .filter(({ old }) => settings.update || old === undefined)
      .map((change) => (settings.anyError ? withAnyError(change) : change));
    if (mayBeBroken && changes.length > 0) {
      unrecorded.push({ testCase, why: NEVER_A_VALUE, detail: detailIn(answers.get(testCase.id)) });
      continue;
    }
    const secret = secretIn(
      [fresh.has(testCase) ? testCase.input : null, ...changes.map(({ oracle }) => oracle)] as Json,
      secrets,
    );
    if (secret) {
      unrecorded.push({ testCase, ...secret });
      continue;
    }
    if (changes.length < outcome.length) kept.push(testCase);
    if (outcome.length === 0) unchanged++;
    if (changes.length === 0) continue;
    const { id, kind, input } = testCase;
    if (fresh.has(testCase)) {
      added.push({ id, ...(kind === suite.kind ? {} : { kind }), input, expect: changes[0]?.oracle } as Json);
    } else {
      const made = editsFor(editor, positions.get(id), changes);
      if (!Array.isArray(made)) {
        unrecorded.push({ testCase, ...made });
        continue;
      }
      for (const edit of made) edits.push(edit);
    }
    written.push({ testCase, changes });
  }
  editor.apply(edits);
  if (added.length > 0) editor.apply([{ type: "append", path: ["cases"], items: added }]);
  if (added.length > 0 && bare?.areCaptured && suite.capturedCalls === undefined)
    editor.apply([{ type: "set", path: ["capturedCalls"], value: true, before: "cases" }]);
  const hasDate = ({ oracle }: OracleChange): boolean => printJson(oracle as Json).includes(`{"${DATE_TAG}":`);
  if (written.some(({ changes }) => changes.some(hasDate))) allowJavaScriptDates(editor);
  const warnings = [...suite.warnings, ...(bare?.warnings ?? []), ...findings.warnings];
  if (onlyRefused && written.length > 0)
    warnings.push("The subject never gave a value: check that it is not simply broken.");
  warnings.push(...emptyValueWarnings(written, selected, answers));
  const masked = unrecorded.map(({ testCase, why, detail }) => ({
    testCase: maskedCase(testCase, secrets),
    why: secrets.text(why),
    detail: detail && secrets.text(detail),
  }));
  return {
    editor,
    written,
    unrecorded: masked,
    kept,
    unchanged,
    duplicates: bare?.duplicates ?? 0,
    ...findings,
    warnings,
  };
}

/** A port in JavaScript has only Date to answer with, whichever type the original returned. */
function allowJavaScriptDates(editor: Editor): void {
  const path = ["compare", "javascriptDates"];
  if (valueAt(editor.data, ["compare"]) === undefined)
    editor.apply([{ type: "set", path: ["compare"], value: { javascriptDates: true }, before: "cases" }]);
  else if (valueAt(editor.data, path) === undefined) editor.apply([{ type: "set", path, value: true }]);
}

const withAnyError = (change: OracleChange): OracleChange =>
  change.oracle.error === undefined ? change : { ...change, oracle: { error: true } };

interface Asked extends Findings {
  readonly outcomes: ReadonlyMap<Case, OracleChange[] | Obstacle>;
  /** By id, of the cases that were asked. */
  readonly answers: ReadonlyMap<string, Answers>;
}

type RecordJob = Job & { readonly subject: Subject; readonly options: RecordSettings };

async function ask(job: RecordJob, secrets: Secrets): Promise<Asked> {
  const { cases, options: settings } = job;
  const outcomes = new Map<Case, OracleChange[] | Obstacle>();
  const answers = new Map<string, Answers>();
  const attempts = new Map<Case, RecordedAttempt>();
  const sink: Sink = {
    answered(testCase, { answers: given, answerOf, observed = NOTHING_OBSERVED }) {
      const [earlier, attempt] = [attempts.get(testCase), { answers: given, answerOf, observed, secrets }];
      if (hasVariables(testCase)) attempts.set(testCase, attempt);
      answers.set(testCase.id, given);
      outcomes.set(testCase, changesFor(testCase, earlier ? [earlier, attempt] : [attempt]));
      settings.onProgress?.({ done: outcomes.size, total: cases.length, failing: 0 });
    },
    setAside: (testCase, { note }) =>
      outcomes.set(testCase, { why: "the subject does not claim its features", detail: note }),
  };
  const { problems, warnings } = await execute(job, async (executor) => {
    if ((await executor.ask(cases, sink)) === 0) throw executor.plan.nothingAsked(cases);
    // A second attempt shows which parts differ from run to run.
    await executor.ask(
      [...attempts.keys()].filter((testCase) => hasChanges(outcomes.get(testCase))),
      sink,
    );
  });
  const wanted = Array.from(cases).filter(
    (testCase) => hasChanges(outcomes.get(testCase)) && (settings.update || turnsOf(testCase).some(lacksOracle)),
  );
  for (const testCase of await unsteadyAmong(job, wanted, answers)) outcomes.set(testCase, UNSTEADY);
  return { outcomes, answers, problems, warnings };
}

const hasChanges = (outcome: unknown): boolean => Array.isArray(outcome) && outcome.length > 0;
