import { cpSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { suiteText, writeChecked } from "../../documents/edit/editor.ts";
import { causeOf, wayDown } from "../../documents/files.ts";
import { InvigilError } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import { toJson } from "../../json/native.ts";
import { printJson } from "../../json/print.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import type { Reply } from "../../judge/judge.ts";
import { isReply } from "../../judge/judge.ts";
import type { Answer } from "../../subject/answer.ts";
import { SUITE_FORMAT } from "../../suite/format.ts";
import type { LoadOptions, Suite } from "../../suite/suite.ts";
import { oracleFor } from "../answers.ts";
import type { Cause } from "./causes.ts";
import type { Comparison } from "./compare.ts";
import { majorityOf } from "./split.ts";

const LONGEST_ANSWER = 200;

/** Writes a case for each cause. Gives the number of those that have no oracle, for want of a majority. */
export async function writeFoundSuite(
  file: string,
  suite: Suite,
  { causes, names }: Comparison,
  settings: LoadOptions & { readonly seed: string; readonly errorNames: boolean },
): Promise<number> {
  const all = causes.map((cause) => caseFor(cause, names, settings.errorNames));
  // Subjects that are not steady can divide in two ways over one input.
  const cases = Array.from(groupBy(all, ({ id }) => id).values(), ([first]) => first);
  const schemas = Object.entries(suite.inputSchemas ?? {}).filter(([kind]) => cases.some((each) => each.kind === kind));
  const data = toJson({
    format: SUITE_FORMAT,
    name: `${suite.name}-disagreements`,
    description: `Where ${names.join(", ")} disagree (seed ${settings.seed}). An oracle is only the majority's answer.`,
    stdout: suite.wire.stdout,
    resources: suite.wire.resources && resourcesBeside(file, suite.wire.resources),
    inputSchemas: schemas.length > 0 ? Object.fromEntries(schemas) : undefined,
    cases,
  }) as JsonObject;
  await writeChecked(file, suiteText(file, data), data, settings);
  return cases.filter(({ expect }) => expect === undefined).length;
}

function caseFor(cause: Cause, names: readonly string[], errorNames: boolean): Case {
  const [{ testCase, split }] = cause.minimal;
  const replies = majorityOf(split)?.answers as readonly Reply[] | undefined;
  // No oracle can say that a conversation's opening is refused.
  const isWhole = replies?.length === turnsOf(testCase).length;
  const [opening, ...turns] = turnsOf(testCase).map(({ input, inputBase64, now }, at) => {
    const reply = isWhole ? replies[at] : undefined;
    const unnamed = reply?.type === "refusal" && !errorNames ? { ...reply, name: undefined } : reply;
    return { input, inputBase64, now, expect: unnamed && oracleFor(unnamed, testCase.compare) };
  });
  const sides = split.groups.map(
    ({ subjects, answers }) => `${subjects.map((at) => names[at]).join(", ")}: ${gist(answers[split.turn])}`,
  );
  const { kind, requires, compare } = testCase;
  return {
    id: cause.id,
    kind,
    description: (testCase.turns ? `At turn ${split.turn}. ` : "") + sides.join(" | "),
    tags: [cause.isKnown ? "known" : "new"],
    requires,
    compare,
    ...opening,
    turns: testCase.turns && turns,
  };
}

/** Without details, which may hold this machine's paths. */
function gist(answer: Answer | undefined): string {
  if (answer === undefined || !isReply(answer)) return answer?.type === "breakdown" ? answer.reason : "nothing";
  if (answer.type === "refusal") return `refuses${answer.name ? ` with ${answer.name}` : ""}`;
  const text = printJson(answer.type === "value" ? answer.value : (oracleFor(answer, undefined) as Json));
  return text.length > LONGEST_ANSWER ? `${text.slice(0, LONGEST_ANSWER).toWellFormed()}…` : text;
}

/** A suite file may only name a folder inside its own, so one that lies elsewhere is copied. */
function resourcesBeside(file: string, resources: string): string {
  const folder = dirname(resolve(file));
  const way = wayDown(folder, resources);
  if (way !== undefined) return way.replaceAll(sep, "/") || ".";
  const name = `${basename(file)}.resources`;
  try {
    cpSync(resources, join(folder, name), { recursive: true, dereference: true });
  } catch (error) {
    throw new InvigilError(`its resources cannot be copied: ${causeOf(error)}`, { place: { file } });
  }
  return name;
}
