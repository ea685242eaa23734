// Generated inputs as cases of a suite file, for `compare` and `mutate`.

import { relative, sep } from "node:path";
import type { Json } from "../json/index.ts";
import { type Case, type Turn, turnsOf } from "../judge/case.ts";
import { normalizersOf } from "../judge/normalizers/normalize.ts";
import { maskedNameIn } from "../secrets/secrets.ts";
import { isReply, type Reply } from "../subject/answer.ts";
import { type Answers, normalizerObstacle, oracleFor } from "./answers.ts";
import { idFor } from "./inputs.ts";

/** No subject would give the mask of a secret. */
const isMasked = (reply: Reply): boolean =>
  maskedNameIn(reply.type === "bytes" ? atob(reply.base64) : (oracleFor(reply, undefined) as Json)) !== undefined;

/** Whether these answers can be written as a case's oracles. None can say that a conversation's opening is refused. */
export const canBeRecorded = (testCase: Case, answers: Answers | undefined): answers is readonly Reply[] =>
  answers?.length === turnsOf(testCase).length &&
  answers.every((answer) => isReply(answer) && !isMasked(answer) && !normalizerObstacle(answer, testCase.compare));

/** A case's turns, expecting these replies or else nothing. */
export function expecting(
  testCase: Case,
  replies: readonly Reply[] | undefined,
  errorNames: boolean,
): Turn & Pick<Case, "turns"> {
  const [opening, ...turns] = turnsOf(testCase).map(({ input, inputBase64, now }, at) => {
    const reply = replies?.[at];
    const unnamed = reply?.type === "refusal" && !errorNames ? { ...reply, name: undefined } : reply;
    return { input, inputBase64, now, expect: unnamed && oracleFor(unnamed, testCase.compare) };
  });
  return { ...opening, turns: testCase.turns && turns };
}

/** The case as a suite file in `folder` has it. It has no oracles unless the answers can serve as such. */
export function caseToWrite(
  testCase: Case,
  answers: Answers | undefined,
  {
    description,
    errorNames,
    folder,
  }: { readonly description: string; readonly errorNames: boolean; readonly folder: string },
): Case {
  const { kind, requires, compare, timeout } = testCase;
  return {
    id: idFor(testCase),
    kind,
    description,
    tags: undefined,
    requires,
    timeout,
    compare: movedTo(folder, compare),
    ...expecting(testCase, canBeRecorded(testCase, answers) ? answers : undefined, errorNames),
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
