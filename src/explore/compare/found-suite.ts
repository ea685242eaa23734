import { relative, sep } from "node:path";
import { groupBy } from "../../group-by.ts";
import { type Json, type JsonObject, printJson, toJson } from "../../json/index.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { normalizersOf } from "../../judge/normalizers/normalize.ts";
import { type Answer, isReply, type Reply } from "../../subject/answer.ts";
import { SUITE_FORMAT } from "../../suite/format.ts";
import type { Suite } from "../../suite/suite.ts";
import { normalizerObstacle, oracleFor } from "../answers.ts";
import { idFor, questionOf } from "../inputs.ts";
import type { Comparison } from "./compare.ts";
import type { Minimal } from "./minimise.ts";
import { majorityOf } from "./split.ts";

const LONGEST_ANSWER = 200;

/** A suite with a case for each cause. `withoutOracle` counts those for which no majority gave one. */
export function foundSuite(
  suite: Suite,
  { causes, names }: Comparison,
  settings: {
    readonly seed: string;
    readonly errorNames: boolean;
    readonly resources: string | undefined;
    readonly folder: string;
  },
): { readonly data: JsonObject; readonly withoutOracle: number } {
  const all = causes.map((cause) => ({
    ...caseFor(cause.minimal[0], names, settings.errorNames, settings.folder),
    tags: [cause.isNew ? "new" : "known"],
  }));
  // Flaky subjects can give two causes with the same input, and so the same id.
  const cases = Array.from(groupBy(all, ({ id }) => id).values(), ([first]) => first);
  const schemas = Object.entries(suite.inputSchemas ?? {}).filter(([kind]) => cases.some((each) => each.kind === kind));
  const data = toJson({
    format: SUITE_FORMAT,
    name: `${suite.name}-disagreements`,
    description: `Where ${names.join(", ")} disagree (seed ${settings.seed}). An oracle is only the majority's answer.`,
    stdout: suite.wire.stdout,
    isolate: suite.isolate,
    resources: settings.resources,
    inputSchemas: schemas.length > 0 ? Object.fromEntries(schemas) : undefined,
    cases,
  }) as JsonObject;
  return { data, withoutOracle: cases.filter(({ expect }) => expect === undefined).length };
}

/** A case for each minimal input of the new causes, since a gate accepts only the very inputs that a suite shows. */
export function casesToAdd(suite: Suite, { causes, names }: Comparison, errorNames: boolean, folder: string): Case[] {
  const stable = causes
    .filter(({ isNew }) => isNew)
    .flatMap(({ minimal }) => minimal.filter(({ caveat }) => caveat !== "flaky"));
  const questions = new Set(suite.cases.map(questionOf));
  return stable.flatMap((minimal) => {
    if (questions.size === questions.add(questionOf(minimal.testCase)).size) return [];
    const testCase = caseFor(minimal, names, errorNames, folder);
    let { id } = testCase;
    // A case whose input was edited afterwards still has the id of the old one.
    while (suite.byId.has(id)) id += "+";
    return { ...testCase, id };
  });
}

function caseFor({ testCase, split }: Minimal, names: readonly string[], errorNames: boolean, folder: string): Case {
  const replies = majorityOf(split)?.answers as readonly Reply[] | undefined;
  // No oracle can say that a conversation's opening is refused.
  const isWhole =
    replies?.length === turnsOf(testCase).length &&
    !replies.some((reply) => normalizerObstacle(reply, testCase.compare));
  const [opening, ...turns] = turnsOf(testCase).map(({ input, inputBase64, now }, at) => {
    const reply = isWhole ? replies[at] : undefined;
    const unnamed = reply?.type === "refusal" && !errorNames ? { ...reply, name: undefined } : reply;
    return { input, inputBase64, now, expect: unnamed && oracleFor(unnamed, testCase.compare) };
  });
  const sides = split.groups.map(
    ({ subjects, answers }) => `${subjects.map((at) => names[at]).join(", ")}: ${summarize(answers[split.turn])}`,
  );
  const { kind, requires, compare, timeout } = testCase;
  return {
    id: idFor(testCase),
    kind,
    description: (testCase.turns ? `At turn ${split.turn}. ` : "") + sides.join(" | "),
    tags: undefined,
    requires,
    timeout,
    compare: movedTo(folder, compare),
    ...opening,
    turns: testCase.turns && turns,
  };
}

/** The options for a suite file in another folder, since a module's path is relative to that. */
function movedTo(folder: string, compare: Case["compare"]): Case["compare"] {
  if (compare?.normalize === undefined) return compare;
  const normalizers = normalizersOf(compare);
  const normalize = compare.normalize.map((step, at) => {
    const file = normalizers[at]?.file;
    if (file === undefined) return step;
    const path = relative(folder, file).replaceAll(sep, "/");
    return typeof step === "string" ? path : { ...step, with: path };
  });
  return { ...compare, normalize };
}

/** A short description of an answer. It leaves out details, which may hold this machine's paths. */
function summarize(answer: Answer | undefined): string {
  if (answer === undefined || !isReply(answer)) return answer?.type === "breakdown" ? answer.reason : "nothing";
  if (answer.type === "refusal") return `refuses${answer.name ? ` with ${answer.name}` : ""}`;
  const text = printJson(answer.type === "value" ? answer.value : (oracleFor(answer, undefined) as Json));
  return text.length > LONGEST_ANSWER ? `${text.slice(0, LONGEST_ANSWER).toWellFormed()}…` : text;
}
